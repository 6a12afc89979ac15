// The exported functions: what all calls have in common.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "state.h"

namespace softwarp::runtime::nvidia {
namespace {

const Driver& model() {
  static const Driver kModel = [] {
    Driver functions;
    modelDevices(functions);
    modelMemory(functions);
    modelWork(functions);
    return functions;
  }();
  return kModel;
}

bool needsContext(std::string_view name) {
  return std::ranges::none_of(std::array{"cuInit", "cuDriver", "cuDevice", "cuCtxSetCurrent", "cuCtxGetCurrent"},
                              [&](const char* prefix) { return name.starts_with(prefix); });
}

cu::Result injectedFailure(std::string_view name) {
  const char* const setting = std::getenv("STAND_IN_FAIL");
  const std::string_view text = setting != nullptr ? setting : "";
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos || !name.starts_with(text.substr(0, equals))) return cudaSuccess;
  return static_cast<cu::Result>(std::stoi(std::string(text.substr(equals + 1))));
}

template <class Name, auto Member>
struct Entry;

template <class Name, class... Parameters, cu::Result (*Driver::*Member)(Parameters...)>
struct Entry<Name, Member> {
  static cu::Result call(Parameters... arguments) {
    const std::lock_guard lock(standInMutex);
    if (std::getenv("STAND_IN_LOG") != nullptr) std::fprintf(stderr, "%s\n", Name::kText);
    if (const cu::Result failure = injectedFailure(Name::kText); failure != cudaSuccess) return failure;
    if (needsContext(Name::kText)) {
      if (cu::current == nullptr || cu::current->retained == 0) return cudaErrorDeviceUninitialized;
      if (cu::current->fault != cudaSuccess) return cu::current->fault;
    }
    return model().*Member != nullptr ? (model().*Member)(arguments...) : cudaSuccess;
  }
};

}  // namespace

int numberIn(const char* variable, int otherwise) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? std::stoi(value) : otherwise;
}

#define STAND_IN_EXPORT(member, symbol, parameters)                                                              \
  struct NameOf##symbol {                                                                                        \
    static constexpr const char* kText = #symbol;                                                                \
  };                                                                                                             \
  extern "C" decltype(Driver::member) resolve##symbol() { return Entry<NameOf##symbol, &Driver::member>::call; } \
  extern "C" [[gnu::visibility("default"), gnu::ifunc("resolve" #symbol)]] cu::Result symbol parameters;
SOFTWARP_DRIVER_FUNCTIONS(STAND_IN_EXPORT)

}  // namespace softwarp::runtime::nvidia
