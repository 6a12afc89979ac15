// An array inside a struct that is passed by value is read past its end.
struct Weights {
    float w[3];
};

__device__ float out[4];

__global__ void apply(Weights weights, float scale) {
    out[threadIdx.x] = scale * weights.w[threadIdx.x]; // expect: out-of-bounds
}

int main() {
    apply<<<1, 4>>>({{1, 2, 3}}, 2);
    cudaDeviceSynchronize();
}
