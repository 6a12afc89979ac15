#pragma once

#include <pthread.h>

namespace softwarp::runtime {

// The calling thread's own T, made on first use and destroyed when the thread ends. Unlike a thread_local object, the
// main thread's outlives the program's static destructors, which may well call the runtime.
template <class T>
T& perThread() {
  static constinit thread_local T* instance = nullptr;
  if (instance == nullptr) [[unlikely]] {
    static const pthread_key_t kKey = [] {
      pthread_key_t key;
      pthread_key_create(&key, [](void* object) {
        instance = nullptr;
        delete static_cast<T*>(object);
      });
      return key;
    }();
    instance = new T();
    pthread_setspecific(kKey, instance);
  }
  return *instance;
}

}  // namespace softwarp::runtime
