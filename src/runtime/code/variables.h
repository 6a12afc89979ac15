// Giving a program's variables their first values, on any device.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "runtime/code/program.h"

namespace softwarp::runtime {

struct VariableStorage {
  std::function<void(void* to, std::string_view bytes)> write;
  std::function<void(void* to, size_t bytes)> clear;

  // For a __managed__ variable of a device function, which the host has no copy of.
  std::function<void*(size_t bytes)> allocateManaged;

  // These return an address for kernels: of the host's copy of a __managed__ variable, and of a relocation's function.
  std::function<void*(void* shadow, size_t bytes)> share;
  std::function<const void*(size_t index)> function;
};

// Fills the buffer at `globals`, and returns the address by which the API knows each variable.
std::vector<void*> layOutVariables(Program& program, char* globals, const VariableStorage& storage);

}  // namespace softwarp::runtime
