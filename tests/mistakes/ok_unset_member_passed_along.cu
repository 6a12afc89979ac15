// The fourth member of each vector is never set. Whole vectors are loaded, passed and returned.
__managed__ float lengths[32];

__device__ float4 scaled(float4 p, float by) {
    p.x *= by;
    p.y *= by;
    p.z *= by;
    return p;
}

__global__ void place(float4 *p) { p[threadIdx.x].x = p[threadIdx.x].y = p[threadIdx.x].z = 1; }

__global__ void measure(float4 *points) {
    float4 p = points[threadIdx.x] = scaled(points[threadIdx.x], 2);
    lengths[threadIdx.x] = p.x + p.y + p.z;
}

int main() {
    float4 *d_points;
    cudaMalloc(&d_points, 32 * sizeof(float4));
    place<<<1, 32>>>(d_points);
    measure<<<1, 32>>>(d_points);
    cudaDeviceSynchronize();
    cudaFree(d_points);
    return lengths[31] != 6;
}
