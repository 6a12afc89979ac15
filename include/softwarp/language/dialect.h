// What nvcc's front end offers and Clang's does not, and what swcc's edits for nvcc's dialect call.
#pragma once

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
template <class T, size_t N>
T* fill(T* __array, const typename Identity<T>::Type (&__values)[N]) {
  for (size_t __i = 0; __i < N; ++__i) __array[__i] = __values[__i];
  return __array;
}

}  // namespace __softwarp
