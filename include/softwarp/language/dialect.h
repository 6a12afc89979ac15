// What nvcc's front end offers and Clang's does not, and what swcc's edits for nvcc's dialect call.
#pragma once

#include <string.h>
#include <initializer_list>

// A device lambda is an ordinary closure type here.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#define __SOFTWARP_EMPTY_ON_HOST \
  __attribute__((                \
      diagnose_if(true, "host code calls a __device__ constructor or destructor, whose body is left out", "warning")))

namespace __softwarp {

template <class T>
struct Identity {
  using Type = T;
};

// Gives a variable-length array its initial values.
template <class T>
T* fill(T* __array, size_t __bytes, std::initializer_list<typename Identity<T>::Type> __values) {
  for (size_t __i = 0; __i < __bytes / sizeof(T); ++__i)
    __array[__i] = __i < __values.size() ? __values.begin()[__i] : T();
  return __array;
}

inline char* fill(char* __array, size_t __bytes, const char* __text) { return strncpy(__array, __text, __bytes); }

// For arithmetic on a void pointer.
typedef char* __attribute__((may_alias)) BytePointer;
__SOFTWARP_HOST_DEVICE BytePointer& asBytes(void*& __pointer) { return reinterpret_cast<BytePointer&>(__pointer); }
__SOFTWARP_HOST_DEVICE char* asBytes(void* const& __pointer) { return static_cast<char*>(__pointer); }

// What passing through `...` makes of a value.
template <class T>
using Promoted = typename std::conditional<
    std::is_same<T, float>::value, double,
    typename std::conditional<std::is_scalar<T>::value && sizeof(T) < sizeof(int), int, T>::type>::type;

// Appends a value to printf's arguments. One of 8 bytes or more starts at a multiple of 8.
template <class T>
__SOFTWARP_HOST_DEVICE size_t pack(char* __arguments, size_t __used, const T& __value) {
  constexpr size_t __alignment = sizeof(T) < 8 ? 4 : 8;
  const size_t __offset = (__used + __alignment - 1) / __alignment * __alignment;
  __builtin_memcpy(__arguments + __offset, (const void*)&__value, sizeof(T));
  return __offset + sizeof(T);
}

constexpr size_t roomFor() { return 8; }
template <class... Sizes>
constexpr size_t roomFor(size_t __first, Sizes... __others) {
  return __first + 8 + roomFor(__others...);
}

// For a kernel's printf with a structure among its arguments, which Clang cannot pack. Only the device pass has the
// edit, but in a macro it reaches the host functions there too.
template <class... T>
__SOFTWARP_HOST_DEVICE int printObjects(const char* __format, T... __values) {
  alignas(8) char __arguments[roomFor(sizeof(T)...)] = {};
  size_t __used = 0;
  const size_t __inOrder[] = {0, __used = pack(__arguments, __used, static_cast<Promoted<T>>(__values))...};
  (void)__inOrder;
  return vprintf(__format, __arguments);
}

}  // namespace __softwarp
