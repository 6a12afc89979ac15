// When the arguments of a launch or of a graph's node change, no variant runs that was compiled for the old ones.
// RUN: swcc %s %{link-stand-in} -o %t && %{stand-in} %t
#include <cstring>
#include <string>

#include "Inputs/on_stand_in.h"

// A folded `value` shows in the PTX as a number. The second load stays only if the pointers may be the same.
__global__ void store(int* to, const int* from, int value) {
  to[0] = from[0] + value;
  to[1] = from[0];
}

constexpr int kFirst = 1234001;
constexpr int kValues = 3;

struct Arguments {
  int* to;
  int* from;
  int value;
  unsigned threads;
};

static int count(const char* text, const std::string& part) {
  int found = 0;
  for (; (text = strstr(text, part.c_str())) != nullptr; ++text) ++found;
  return found;
}

// Returns whether the variant has the value folded in.
static bool checkLastLaunch(const Arguments& arguments) {
  OK(cudaDeviceSynchronize());
  const char* ptx = lastLaunch().ptx;
  assert(lastLaunch().blockX == arguments.threads);
  for (int value = kFirst; value < kFirst + kValues; ++value) {
    assert(value == arguments.value || count(ptx, std::to_string(value)) == 0);
  }
  if (const char* bound = strstr(ptx, "ntid ")) assert(atoi(bound + 5) >= static_cast<int>(arguments.threads));
  assert(arguments.to != arguments.from || count(ptx, "ld.global") == 2);
  return count(ptx, std::to_string(arguments.value)) != 0;
}

template <class Launch>
static void vary(int* a, int* b, Launch launch) {
  const auto run = [&](Arguments arguments) {
    launch(arguments);
    return checkLastLaunch(arguments);
  };
  // Without a variant that has facts, the rest would prove nothing.
  for (int tries = 0; !run({a, b, kFirst, 32}); ++tries) {
    assert(tries < 60000);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  assert(count(lastLaunch().ptx, "ld.global") == 1);
  for (int value = kFirst; value < kFirst + kValues; ++value) {
    run({a, b, value, 32});
    run({a, a, value, 32});
    run({a, b, value, 64});
  }
}

int main() {
  int *a, *b;
  OK(cudaMalloc(&a, 64));
  OK(cudaMalloc(&b, 64));
  vary(a, b, [](Arguments& now) { store<<<1, now.threads>>>(now.to, now.from, now.value); });

  Arguments held = {a, b, kFirst, 32};
  void* addresses[] = {&held.to, &held.from, &held.value};
  cudaKernelNodeParams parameters = {reinterpret_cast<void*>(store), 1, held.threads, 0, addresses, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  cudaGraphExecUpdateResultInfo info;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  for (bool updatesWhole : {false, true}) {
    vary(a, b, [&](Arguments& now) {
      held = now;
      parameters.blockDim = now.threads;
      if (updatesWhole) {
        OK(cudaGraphKernelNodeSetParams(node, &parameters));
        OK(cudaGraphExecUpdate(executable, graph, &info));
      } else {
        OK(cudaGraphExecKernelNodeSetParams(executable, node, &parameters));
      }
      // The first launch after a change is queued node by node, and later ones are the driver's graph.
      const int batched = standInGraphLaunchCount();
      for (int repeat = 0; repeat < 5; ++repeat) {
        OK(cudaGraphLaunch(executable, nullptr));
        checkLastLaunch(now);
        assert(repeat > 0 || standInGraphLaunchCount() == batched);
      }
      assert(standInGraphLaunchCount() > batched);
    });
  }
}
