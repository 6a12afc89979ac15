// RUN: swcc %s -o %t && env SOFTWARP_LOG=kernels %t 2>&1 | FileCheck %s --implicit-check-not 'argument {{[0-9]}}'
// RUN: env SOFTWARP_VARIANT=general %t
// RUN: env SOFTWARP_DUMP_IR=optimize %t plain 2>&1 | FileCheck %s --check-prefix FOLDED --implicit-check-not fpext

// CHECK: kernel direct{{.*}}texture kind
// CHECK: kernel referred{{.*}}texture kind
// CHECK: kernel loaded{{.*}}texture kind

// Only the code for filtering widens floats.
// FOLDED-COUNT-5: IR after optimize

#include <cassert>

struct Objects {
  float* out;
  cudaTextureObject_t objects[2];
};

texture<float> reference;
__managed__ float results[2];
__managed__ cudaTextureObject_t stored[2];

// The texels are 2 and 4, so this is 4 unfiltered and 3 filtered.
__device__ float middleOf(cudaTextureObject_t object) { return tex1D<float>(object, 1); }

__global__ void direct(cudaTextureObject_t object) { results[threadIdx.x] = middleOf(object); }
__global__ void chosen(cudaTextureObject_t a, cudaTextureObject_t b) {
  results[threadIdx.x] = middleOf(threadIdx.x == 0 ? a : b);
}
__global__ void member(Objects given) { results[threadIdx.x] = middleOf(given.objects[1]); }
__global__ void element(Objects given) { results[threadIdx.x] = middleOf(given.objects[threadIdx.x]); }
__global__ void referred() { results[threadIdx.x] = tex1D(reference, 1); }
__global__ void loaded() { results[threadIdx.x] = middleOf(stored[threadIdx.x]); }
// A kind that the launch could not foresee.
__global__ void late(volatile cudaTextureObject_t* object) {
  while (*object == 0) {
  }
  results[threadIdx.x] = middleOf(*object);
}
__global__ void overwritten(Objects given) {
  given.objects[threadIdx.x] = stored[1];
  results[threadIdx.x] = middleOf(given.objects[0]);
}

void expect(float first, float second) {
  assert(cudaDeviceSynchronize() == cudaSuccess && results[0] == first && results[1] == second);
}

cudaTextureObject_t objectOf(cudaArray_t array, cudaTextureFilterMode filter, bool isNormalized = false) {
  cudaResourceDesc resource = {};
  resource.res.array.array = array;
  cudaTextureDesc sampling = {};
  sampling.filterMode = filter;
  sampling.normalizedCoords = isNormalized;
  cudaTextureObject_t object;
  cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
  return object;
}

void updateGraph(cudaTextureObject_t object, cudaTextureObject_t filtered) {
  void* arguments[] = {&object};
  const cudaKernelNodeParams parameters = {(void*)direct, 1, 2, 0, arguments};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
  cudaGraphInstantiate(&executable, graph, 0);
  cudaGraphLaunch(executable, 0), expect(4, 4);
  object = filtered;
  cudaGraphExecKernelNodeSetParams(executable, node, &parameters);
  cudaGraphLaunch(executable, 0), expect(3, 3);
}

int main(int count, char**) {
  const float texels[] = {2, 4};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, 2);
  cudaMemcpy2DToArray(array, 0, 0, texels, sizeof texels, sizeof texels, 1, cudaMemcpyHostToDevice);
  const cudaTextureObject_t plain = objectOf(array, cudaFilterModePoint);
  const cudaTextureObject_t filtered = objectOf(array, cudaFilterModeLinear);
  cudaBindTextureToArray(reference, array);

  direct<<<1, 2>>>(plain), expect(4, 4);
  chosen<<<1, 2>>>(plain, objectOf(array, cudaFilterModePoint)), expect(4, 4);
  member<<<1, 2>>>({nullptr, {filtered, plain}}), expect(4, 4);
  element<<<1, 2>>>({nullptr, {plain, plain}}), expect(4, 4);
  referred<<<1, 2>>>(), expect(4, 4);
  if (count > 1) return 0;

  stored[0] = plain;
  stored[1] = filtered;
  reference.filterMode = cudaFilterModeLinear;
  direct<<<1, 2>>>(filtered), expect(3, 3);
  chosen<<<1, 2>>>(plain, filtered), expect(4, 3);
  element<<<1, 2>>>({nullptr, {filtered, plain}}), expect(3, 4);
  referred<<<1, 2>>>(), expect(3, 3);
  loaded<<<1, 2>>>(), expect(4, 3);
  overwritten<<<1, 2>>>({nullptr, {plain, plain}}), expect(3, 4);
  updateGraph(plain, filtered);
  stored[0] = 0;
  late<<<1, 2>>>(stored);
  stored[0] = objectOf(array, cudaFilterModePoint, true), expect(2, 2);  // wraps around
  // Long enough for an integer to be folded.
  for (int launch = 0; launch < 50; ++launch) direct<<<1 << 16, 2>>>(plain), expect(4, 4);
}
