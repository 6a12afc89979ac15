/* What `softwarp info` prints about the runtime. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* The strings last as long as the process. Devices are listed by cudaGetDeviceCount and cudaGetDeviceProperties. */
struct softwarpRuntimeInfo {
  const char* version;
  int usesGpus;             /* or else the CPU */
  const char* deviceReason; /* why that kind */
  const char* processor;    /* this machine's CPU, by its marketing name */
  const char* targetCpu;    /* SOFTWARP_CPU; empty when kernels are compiled for this CPU */
  const char* engine;       /* "automatic", "simd" or "threads" */
  int workers;
  const char* cacheFolder;
  const char* cacheProblem; /* why the cache is not used or not written; empty if all is well */
  unsigned long long cacheEntries;
  unsigned long long cacheBytes;
  unsigned long long cacheLimitBytes;
};

/* As with the first call of the CUDA API, a bad SOFTWARP_* variable ends the process with a message. */
__attribute__((visibility("default"))) void softwarpGetRuntimeInfo(struct softwarpRuntimeInfo* info);

#ifdef __cplusplus
}
#endif
