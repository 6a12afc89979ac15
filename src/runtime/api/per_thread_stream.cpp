// The twins that code compiled with --default-stream per-thread calls in place of the usual functions.

#include "runtime/api/context.h"

namespace softwarp::runtime::api {
namespace {

template <auto Function>
struct Twin;

template <class Result, class... Parameters, Result (*Function)(Parameters...)>
struct Twin<Function> {
  static Result call(Parameters... arguments) {
    hostThread.usesOwnDefaultStream = true;
    const Result result = Function(arguments...);
    hostThread.usesOwnDefaultStream = false;
    return result;
  }
};

}  // namespace

// An indirect function is the one way to give a template's instance a C name without spelling out its parameters.
#define SOFTWARP_STREAM_CALL(name)                                                   \
  extern "C" decltype(name)* __softwarpResolve_##name() { return Twin<name>::call; } \
  extern "C" [[gnu::visibility("default"), gnu::ifunc("__softwarpResolve_" #name)]] decltype(name) name##_ptsz;
#include <softwarp/stream_calls.def>

}  // namespace softwarp::runtime::api
