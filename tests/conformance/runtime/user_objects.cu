// A user object lives while the program, a graph, an executable graph or a launch has a reference to it.
#include <atomic>
#include <chrono>
#include <thread>

#include "../graph_support.h"

static std::atomic<int> destroyed;

struct Tracked {
  ~Tracked() { destroyed++; }
};

__global__ void awaitHost(volatile int* flag) {
  spinUntil([&] { return *flag != 0; });
}

// Destructors run on another thread. This gives one that is not due a short while to show itself.
static void expect(const char* name, int count) {
  for (int tries = 0; tries == 0 || (destroyed < count && tries < 500); tries++)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  printf("%s: %d\n", name, destroyed.load());
}

int main() {
  int* flag;
  cudaMallocHost(&flag, sizeof *flag);
  *flag = 0;
  cudaUserObject_t object;
  SHOW(cudaUserObjectCreate(&object, nullptr, [](void*) {}, 0, cudaUserObjectNoDestructorSync));
  SHOW(cudaUserObjectCreate(&object, nullptr, [](void*) {}, 1, 0));
  SHOW(cudaUserObjectCreate(&object, new Tracked, 2, cudaUserObjectNoDestructorSync));
  SHOW(cudaUserObjectRetain(object));
  SHOW(cudaUserObjectRelease(object, 2));
  expect("one left", 0);
  cudaUserObjectRelease(object);
  expect("released", 1);

  cudaGraph_t graph = newGraph(), clone;
  addKernel(graph, {}, awaitHost, (volatile int*)flag);
  cudaUserObjectCreate(&object, new Tracked, 1, cudaUserObjectNoDestructorSync);
  SHOW(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  cudaGraphClone(&clone, graph);
  SHOW(cudaGraphReleaseUserObject(graph, object));
  expect("in the clone", 1);
  const cudaGraphExec_t executable = instantiate(clone);
  cudaGraphDestroy(clone);
  expect("in the executable", 1);
  cudaGraphLaunch(executable, 0);
  cudaGraphExecDestroy(executable);
  expect("in the launch", 1);
  *(volatile int*)flag = 1;
  SHOW(cudaDeviceSynchronize());
  expect("finished", 2);
}
