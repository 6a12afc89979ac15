#include "runtime/checking/device_heap.h"

#include <unordered_map>
#include <utility>

#include "checker/objects.h"
#include "runtime/checking/misuses.h"

namespace softwarp::runtime::checking {
namespace {

struct Blocks {
  std::mutex mutex;
  std::unordered_map<void*, void*> ordinary;  // by the start of the object
};

Blocks& blocks() {
  static Blocks& instance = *new Blocks();
  return instance;
}

}  // namespace

void* allocateInKernel(cpu::Heap& heap, size_t bytes, unsigned processor, const checker::Place* place) {
  void* const ordinary = heap.allocate(bytes, processor);
  const checker::Object* object = ordinary != nullptr ? allocateObject(checker::Space::Heap, bytes, place) : nullptr;
  if (object == nullptr) {
    heap.release(ordinary, processor);
    return nullptr;
  }
  const std::lock_guard lock(blocks().mutex);
  blocks().ordinary.emplace(object->start, ordinary);
  return object->start;
}

void releaseInKernel(cpu::Heap& heap, void* memory, unsigned processor, const checker::Place* place) {
  const std::lock_guard lock(blocks().mutex);
  const auto block = blocks().ordinary.extract(memory);
  if (!block) return reportBadFree(memory, "free or delete in a kernel", place);
  heap.release(block.mapped(), processor);
  checker::freeObject(*checker::objectNear(memory), place);
}

void emptyHeap(const checker::Place* place) {
  const std::lock_guard lock(blocks().mutex);
  for (const auto& [start, ordinary] : std::exchange(blocks().ordinary, {})) {
    checker::freeObject(*checker::objectNear(start), place);
  }
}

}  // namespace softwarp::runtime::checking
