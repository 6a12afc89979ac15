// What the programs here share: a clock, and one JSON line of figures.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <utility>

template <class Body>
double secondsFor(Body body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  if (cudaDeviceSynchronize() != cudaSuccess) std::exit(EXIT_FAILURE);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Body>
double leastSecondsFor(int repetitions, Body body) {
  double least = secondsFor(body);
  while (--repetitions > 0) least = std::min(least, secondsFor(body));
  return least;
}

inline rusage usage() {
  rusage own = {};
  getrusage(RUSAGE_SELF, &own);
  return own;
}

inline void print(std::initializer_list<std::pair<const char*, double>> figures) {
  const char* separator = "{";
  for (const auto& [name, value] : figures) std::printf("%s\"%s\": %g", std::exchange(separator, ", "), name, value);
  std::printf("}\n");
}
