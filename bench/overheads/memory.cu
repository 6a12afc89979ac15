// Copies and memsets of 512 MB beside the C library's on all cores, a loop of allocations, and an idle runtime.
#include <cstring>
#include <thread>
#include <vector>

#include "measure.h"

constexpr size_t kBytes = size_t{512} << 20;

template <class Piece>
void onAllCores(int cores, Piece piece) {
  std::vector<std::thread> threads;
  for (int core = 0; core < cores; ++core) threads.emplace_back(piece, kBytes / cores * core, kBytes / cores);
  for (std::thread& thread : threads) thread.join();
}

double cpuSeconds() {
  const rusage own = usage();
  return own.ru_utime.tv_sec + own.ru_stime.tv_sec + (own.ru_utime.tv_usec + own.ru_stime.tv_usec) * 1e-6;
}

int main() {
  int cores = 0;
  cudaDeviceGetAttribute(&cores, cudaDevAttrMultiProcessorCount, 0);
  char *from, *to;
  cudaMallocManaged(&from, kBytes);
  cudaMallocManaged(&to, kBytes);
  std::vector<char> host(kBytes, 1);
  const auto rate = [](auto body) { return kBytes / leastSecondsFor(6, body) * 1e-9; };
  const double set = rate([&] { cudaMemset(from, 1, kBytes); });
  const double plainSet = rate([&] { onAllCores(cores, [&](size_t at, size_t bytes) { std::memset(from + at, 1, bytes); }); });
  const double copy = rate([&] { cudaMemcpy(to, from, kBytes, cudaMemcpyDeviceToDevice); });
  const double upload = rate([&] { cudaMemcpy(to, host.data(), kBytes, cudaMemcpyHostToDevice); });
  const double plainCopy = rate([&] { onAllCores(cores, [&](size_t at, size_t bytes) { std::memcpy(to + at, from + at, bytes); }); });

  const auto allocateAndTouch = [] {
    char* buffer;
    cudaMalloc(&buffer, kBytes / 4);
    cudaMemset(buffer, 1, kBytes / 4);
    cudaFree(buffer);
  };
  allocateAndTouch();
  const long faultsBefore = usage().ru_minflt;
  for (int round = 0; round < 50; ++round) allocateAndTouch();
  const double faults = usage().ru_minflt - faultsBefore;

  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const double busyBefore = cpuSeconds();
  std::this_thread::sleep_for(std::chrono::seconds(1));
  print({{"cudaMemset, GB/s", set},
         {"memset on all cores, GB/s", plainSet},
         {"cudaMemcpy on the device, GB/s", copy},
         {"cudaMemcpy from the host, GB/s", upload},
         {"memcpy on all cores, GB/s", plainCopy},
         {"page faults in 50 rounds of cudaMalloc, cudaMemset and cudaFree", faults},
         {"CPU time in an idle second, ms", (cpuSeconds() - busyBefore) * 1e3}});
}
