#include <dlfcn.h>

#include <cstdio>

// Loads, uses and unloads each plug-in in turn.
int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) {
    void* plugIn = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    if (plugIn == nullptr) return std::puts(dlerror()), 1;
    std::printf("plug-in sum %d\n", reinterpret_cast<int (*)(int)>(dlsym(plugIn, "scaledSum"))(10 * i));
    dlclose(plugIn);
  }
}
