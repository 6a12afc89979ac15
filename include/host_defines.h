/* CUDA's qualifiers. Outside swcc they vanish, so that a header shared with host code still compiles. */
#pragma once

#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDARTAPI_CDECL

#ifdef __CUDA__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
/* swcc's own attribute, which accepts the declarations that nvcc accepts and Clang's `shared` does not. */
#if __has_attribute(softwarp_shared)
#define __shared__ __attribute__((softwarp_shared))
#else
#define __shared__ __attribute__((shared))
#endif
#define __managed__ __attribute__((device, section("softwarp_managed")))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(n)

/* For our own device functions. With no lines of their own, a fault in one is reported at the user's call. */
#define __SOFTWARP_DEVICE __device__ __inline__ __attribute__((always_inline, nodebug))
#define __SOFTWARP_HOST_DEVICE __host__ __SOFTWARP_DEVICE

#else

#define __host__
#define __device__
#define __global__
#define __constant__
#define __shared__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(n)

#ifdef __cplusplus
#define __SOFTWARP_HOST_DEVICE inline
#else
#define __SOFTWARP_HOST_DEVICE static __inline__
#endif

#endif
