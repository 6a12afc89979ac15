#include "runtime/checking/misuses.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "checker/objects.h"
#include "runtime/checking/host_accesses.h"

namespace softwarp::runtime::checking {
namespace {

using checker::countOf;
using checker::Finding;
using checker::Kind;
using checker::Object;

struct RefusedLaunches {
  std::mutex mutex;
  std::set<const checker::Place*> places;
};

RefusedLaunches& refusedLaunches() {
  static RefusedLaunches& instance = *new RefusedLaunches();
  return instance;
}

Finding describeBadFree(const void* pointer, const char* releaser) {
  const Object* const object = checker::objectNear(pointer);
  if (object == nullptr) {
    return {fmt::format("{} is given a pointer that CUDA did not allocate", releaser),
            {},
            {},
            "Use free for what malloc returned and delete for what new did; pass the pointer itself, with no `&`."};
  }
  const auto finding = [&](const std::string& given, const char* cure) {
    return Finding{fmt::format("{} is given {}", releaser, given), {}, checker::notesOn(*object), cure};
  };
  if (object->allocatedAt == nullptr)
    return finding(describe(*object), "A variable lasts as long as the program: do not free it.");
  if (const ptrdiff_t offset = static_cast<const char*>(pointer) - object->start; offset != 0) {
    return finding(fmt::format("a pointer to byte {} of {}", offset, describe(*object)),
                   "Keep the pointer that the allocation returned, and free that.");
  }
  // A stream may not have come to an earlier cudaFreeAsync yet.
  const std::string needed = releaserOf(*object);
  const bool isAnotherAllocator = releaser != needed && releaser != needed + "Async";
  if (object->freedAt == nullptr && isAnotherAllocator) {
    return finding(fmt::format("{}, which needs {}", describe(*object), needed),
                   "Give memory back to the allocator that it came from.");
  }
  return finding(describe(*object) + " that has already been freed",
                 "Free it in one place only, or set the pointer to null after freeing it.");
}

const char* cureForLaunch(const std::string& detail) {
  const auto mentions = [&](const char* words) { return detail.find(words) != std::string::npos; };
  if (mentions("gridDim") && mentions("at least 1")) {
    return "Round the number of blocks up, as in `(n + threads - 1) / threads`, and skip the launch when n is 0.";
  }
  if (mentions("gridDim")) return "Put the long dimension in gridDim.x, or let each thread loop over several elements.";
  if (mentions("shared memory")) {
    return "Use less shared memory a block, or raise cudaFuncAttributeMaxDynamicSharedMemorySize.";
  }
  if (mentions("the limit is"))
    return "Use more blocks of fewer threads, such as 256; the order is <<<blocks, threads>>>.";
  return "Call cudaGetLastError after each launch.";
}

}  // namespace

void reportBadFree(const void* pointer, const char* releaser, const checker::Place* place) {
  checker::report(Kind::BadFree, place, [&] { return describeBadFree(pointer, releaser); });
}

void reportRefusedLaunch(const Error& error) {
  const checker::Place* const place = checker::hostPlace();
  const std::lock_guard lock(refusedLaunches().mutex);
  refusedLaunches().places.insert(place);
  checker::report(Kind::BadLaunch, place, [&] {
    const ErrorText text = describe(error.code);
    return Finding{
        "this launch is refused: " + (error.detail.empty() ? text.description : error.detail),
        {},
        {{nullptr, fmt::format("nothing ran, and the program never fetched the {} with cudaGetLastError", text.name)}},
        cureForLaunch(error.detail)};
  });
}

void withdrawRefusedLaunches() {
  const std::lock_guard lock(refusedLaunches().mutex);
  for (const checker::Place* place : std::exchange(refusedLaunches().places, {}))
    checker::withdraw(Kind::BadLaunch, place);
}

void reportUnawaitedKernels() {
  for (const std::shared_ptr<checker::Operation>& kernel : checker::unawaitedKernels()) {
    checker::report(Kind::UnawaitedKernel, kernel->place, [&] {
      return Finding{fmt::format("the program ends without waiting for {}", kernel->name),
                     {},
                     {{nullptr, "on a GPU it may never finish, and what it prints is lost"}},
                     "Call cudaDeviceSynchronize before the program ends."};
    });
  }
}

void reportLeaks() {
  struct Leak {
    const Object* first;
    uint64_t count = 0;
    uint64_t bytes = 0;
  };
  std::vector<Leak> leaks;
  for (const Object* object : checker::livingObjects()) {
    if (!object->isProgramsToFree) continue;
    const auto found =
        std::ranges::find(leaks, object->allocatedAt, [](const Leak& leak) { return leak.first->allocatedAt; });
    Leak& leak = found != leaks.end() ? *found : leaks.emplace_back(object);
    ++leak.count;
    leak.bytes += object->bytes;
  }
  for (const Leak& leak : leaks) {
    checker::report(Kind::Leak, leak.first->allocatedAt, [&] {
      return Finding{leak.count == 1 ? describe(*leak.first) + " is never freed"
                                     : fmt::format("{} allocations made here, {} in all, are never freed", leak.count,
                                                   countOf(leak.bytes, "byte")),
                     {},
                     {},
                     fmt::format("Give the memory back with {} after its last use.", releaserOf(*leak.first))};
    });
  }
}

}  // namespace softwarp::runtime::checking
