// One kernel makes objects with virtual functions, a second uses them and a third deletes them.
struct Shape {
    __device__ virtual int sides() const = 0;
    __device__ virtual ~Shape() {}
};

struct Polygon : Shape {
    int count;
    __device__ Polygon(int count) : count(count) {}
    __device__ int sides() const override { return count; }
};

__device__ Shape *shapes[4];
__managed__ int sum;

__global__ void create() { shapes[threadIdx.x] = new Polygon(3 + threadIdx.x); }
__global__ void count() { atomicAdd(&sum, shapes[blockIdx.x]->sides()); }
__global__ void destroy() { delete shapes[3 - threadIdx.x]; }

int main() {
    create<<<1, 4>>>();
    count<<<4, 1>>>();
    destroy<<<1, 4>>>();
    cudaDeviceSynchronize();
    return sum != 18;
}
