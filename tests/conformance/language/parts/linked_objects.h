// Shared by linked_objects.cu and its second source file.
struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}
};
__device__ Shape *makeSquare(int side);

template <class T> __global__ void addOne(T *data) { data[threadIdx.x] += 1; }
inline __device__ int nextTicket() { static int ticket; return atomicAdd(&ticket, 1); }
extern __device__ int (*transform)(int);
extern __managed__ int total;
void runOther(int *data);
