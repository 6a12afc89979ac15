// The mass is never set. Whole particles are copied, and then the mass is used.
struct Particle {
    float x, v, mass;
};

__global__ void place(Particle *p) {
    p[threadIdx.x].x = threadIdx.x;
    p[threadIdx.x].v = 1;
}

__global__ void momentum(const Particle *p, float *out) {
    Particle mine = p[threadIdx.x];
    out[threadIdx.x] = mine.mass * mine.v; // expect: uninitialized
}

int main() {
    Particle *d_p;
    float *d_out;
    cudaMalloc(&d_p, 32 * sizeof(Particle));
    cudaMalloc(&d_out, 32 * sizeof(float));
    place<<<1, 32>>>(d_p);
    momentum<<<1, 32>>>(d_p, d_out);
    cudaDeviceSynchronize();
    cudaFree(d_p);
    cudaFree(d_out);
}
