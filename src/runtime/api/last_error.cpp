#include "runtime/api/last_error.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "runtime/checking/checked_device.h"
#include "runtime/checking/misuses.h"
#include "runtime/checking/transfers.h"
#include "runtime/support/settings.h"

namespace softwarp::runtime::api {
namespace {

constinit thread_local cudaError_t lastError = cudaSuccess;

// The first overlooked failure. Any thread's fetch of an error counts as noticing it, and so does asking for its
// text, which is what a program does that has checked a call's result.
struct Unfetched {
  std::mutex mutex;
  std::string message;
};

std::atomic<cudaError_t> unfetchedCode = cudaSuccess;

Unfetched& unfetched() {
  static Unfetched& instance = *new Unfetched();
  return instance;
}

void excuse() {
  if (unfetchedCode.exchange(cudaSuccess) != cudaSuccess && settings().isChecking) checking::withdrawRefusedLaunches();
}

cudaError_t fetched(cudaError_t code) {
  if (code != cudaSuccess) excuse();
  return code;
}

ErrorText noticed(cudaError_t code) {
  if (code == unfetchedCode) excuse();
  return describe(code);
}

void tellChecker(const Error& error, Action action) {
  if (checking::hasStopped()) return;
  if (action == Action::Copy) return checking::noteRefusedCopy(error);
  checking::reportRefusedLaunch(error);
  unfetchedCode = error.code;
}

// As the library's destructor, this runs after those of the program.
[[gnu::destructor]] void reportUnfetched() {
  if (unfetchedCode == cudaSuccess || settings().isChecking) return;
  const std::lock_guard lock(unfetched().mutex);
  report(unfetched().message);
}

}  // namespace

cudaError_t recordError(const Error& error, Action action) {
  if (action != Action::Other && settings().isChecking) {
    tellChecker(error, action);
  } else if (action != Action::Other) {
    const std::lock_guard lock(unfetched().mutex);
    if (unfetchedCode == cudaSuccess) {
      unfetched().message = fmt::format("a {} failed and the program never fetched the error: {}{}{}",
                                        action == Action::Launch ? "kernel launch" : "copy", describe(error.code).name,
                                        error.detail.empty() ? "" : ": ", error.detail);
      unfetchedCode = error.code;
    }
  }
  return lastError = error.code;
}

void forgetUnfetchedError() { unfetchedCode = cudaSuccess; }

extern "C" {

cudaError_t cudaGetLastError() { return fetched(std::exchange(lastError, cudaSuccess)); }
cudaError_t cudaPeekAtLastError() { return fetched(lastError); }
const char* cudaGetErrorName(cudaError_t error) { return noticed(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return noticed(error).description; }

}  // extern "C"

}  // namespace softwarp::runtime::api
