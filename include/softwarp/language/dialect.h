// What nvcc's front end offers and Clang's does not, and what swcc's edits for nvcc's dialect call.
#pragma once

#include <string.h>
#include <initializer_list>

// A device lambda is an ordinary closure type here.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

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

}  // namespace __softwarp
