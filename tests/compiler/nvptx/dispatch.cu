// RUN: %{image} && %{ptx} --kernel measure --block 32 | FileCheck %s

struct Shape {
  __device__ virtual int sides() const = 0;
};

template <int Sides>
struct Polygon : Shape {
  __device__ int sides() const override { return Sides; }
};

__global__ void create(Shape** shapes) {
  shapes[0] = new Polygon<333>;
  shapes[1] = new Polygon<444>;
}

// CHECK-NOT: call
// CHECK-DAG: 333
// CHECK-DAG: 444
// CHECK-DAG: trap
__global__ void measure(int* out, Shape** shapes) { out[threadIdx.x] = shapes[threadIdx.x]->sides(); }
