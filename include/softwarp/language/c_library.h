// The parts of the C and C++ libraries that kernels may call, and the headers that nvcc includes unasked.
#pragma once

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <initializer_list>
#include <utility>

extern "C" {

// Clang turns a kernel's printf into vprintf.
__device__ int printf(const char*, ...);
__device__ int vprintf(const char*, const char*);
__device__ void* malloc(size_t) __attribute__((nothrow, malloc));
__device__ void free(void*) __attribute__((nothrow));
__device__ void __assertfail(const char* __message, const char* __file, unsigned __line, const char* __function,
                             size_t __charSize) __attribute__((noreturn));

// What the C library's assert calls.
static __SOFTWARP_DEVICE __attribute__((noreturn)) void __assert_fail(const char* __message, const char* __file,
                                                                      unsigned __line, const char* __function) {
  __assertfail(__message, __file, __line, __function, sizeof(char));
}

static __SOFTWARP_DEVICE void* memcpy(void* __to, const void* __from, size_t __bytes) {
  return __builtin_memcpy(__to, __from, __bytes);
}

static __SOFTWARP_DEVICE void* memset(void* __to, int __value, size_t __bytes) {
  return __builtin_memset(__to, __value, __bytes);
}

}  // extern "C"

// The standard headers took only the overloads that were declared by then.
namespace std {
using ::free;
using ::malloc;
}  // namespace std

// Clang's wrapper of this header adds the device's new and delete.
#include <new>
