#include "runtime/checking/host_accesses.h"

#include <fmt/core.h>

namespace softwarp::runtime::checking {

using checker::Finding;
using checker::Kind;
using checker::Space;

const char* releaserOf(const checker::Object& object) {
  if (object.space == Space::Heap) return "free or delete in a kernel";
  if (object.space == Space::Internal) return "cudaFreeArray";
  if (object.space != Space::Pinned) return "cudaFree";
  return object.isProgramsToFree ? "cudaFreeHost" : "cudaHostUnregister";
}

void reportForbidden(const HostAccess& access, const checker::Object& object) {
  const auto say = [&](Kind kind, const auto& message, const char* cure) {
    checker::report(kind, checker::interruptedPlace(access.instruction),
                    [&] { return Finding{message(), {}, checker::notesOn(object), cure}; });
  };
  const auto what = [&] {
    const ptrdiff_t offset = access.address - object.start;
    return fmt::format("the host {} byte {} of {}", access.isWrite ? "writes" : "reads", offset, describe(object));
  };
  if (object.freedAt != nullptr) {
    say(Kind::UseAfterFree, [&] { return what() + " that has been freed"; }, "Free memory only after its last use.");
  } else if (object.isHostVisible()) {
    say(Kind::OutOfBounds, what, "Keep the index from going below 0.");
  } else {
    say(
        Kind::DevicePointerOnHost, [&] { return what() + " in device memory"; },
        "Move the data with cudaMemcpy, or allocate it with cudaMallocManaged, which both sides can reach.");
  }
}

void checkForRace(const HostAccess& access, checker::Object& object) {
  const checker::Operation host = {"the host", checker::interruptedPlace(access.instruction)};
  checker::noteHostAccess(host, access.isWrite ? checker::Use::Write : checker::Use::Read, object,
                          access.address - object.start, access.bytes);
}

}  // namespace softwarp::runtime::checking
