// The stand-in's memory. A device address is in a mapping that allows no access; the bytes are kept elsewhere.

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "stand_in.h"
#include "state.h"

namespace softwarp::runtime::nvidia {
namespace {

struct Block {
  cu::Context context;
  size_t bytes;
  char* storage;  // the block's own address, unless it is device memory
};

auto& blocks = *new std::map<const char*, Block, std::greater<>>();
std::atomic<int> lastPrefetch = cudaInvalidDeviceId;
std::atomic<int> lastAdvice = 0;

char* map(size_t bytes, int protection) {
  return static_cast<char*>(mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
}

auto blockAt(const void* address) {
  const auto* const byte = static_cast<const char*>(address);
  const auto below = blocks.lower_bound(byte);
  return below != blocks.end() && byte < below->first + below->second.bytes ? below : blocks.end();
}

bool isPageable(const void* address) { return blockAt(address) == blocks.end(); }

char* storageOf(const void* address) {
  auto* const byte = static_cast<char*>(const_cast<void*>(address));
  const auto block = blockAt(address);
  return block != blocks.end() ? block->second.storage + (byte - block->first) : byte;
}

size_t freeBytes() {
  size_t bytes = kGpuBytes;
  for (const auto& [start, block] : blocks) {
    if (block.context == cu::current && block.storage != start) bytes -= std::min(bytes, block.bytes);
  }
  return bytes;
}

cu::Result allocateShared(void** memory, size_t bytes, unsigned /*flags*/) {
  char* const start = map(bytes, PROT_READ | PROT_WRITE);
  if (start == MAP_FAILED) return cudaErrorMemoryAllocation;
  blocks[start] = {cu::current, bytes, start};
  return give(memory, start);
}

// The addresses are never used again, so any later access crashes.
void retire(const Block& block) { mprotect(block.storage, block.bytes, PROT_NONE); }

cu::Result release(void* memory) {
  const auto block = blocks.extract(static_cast<char*>(memory));
  if (!block) return cudaErrorInvalidValue;
  retire(block.mapped());
  return cudaSuccess;
}

// As with the real driver, the host waits for a copy that involves pageable memory.
cu::Result copy(const cu::Copy3D& copy, cu::Stream stream) {
  const auto addressOf = [](const cu::CopySide& side) { return side.device != nullptr ? side.device : side.host; };
  const auto rowOf = [](const cu::CopySide& side, char* start, size_t y, size_t z) {
    return start + side.xBytes + ((((side.z + z) * side.height) + side.y + y) * side.pitch);
  };
  if (!stream->isAlive()) return cudaErrorContextIsDestroyed;
  const cu::Moment end = stream->add([=, to = storageOf(addressOf(copy.to)), from = storageOf(addressOf(copy.from))] {
    for (size_t row = 0; row < copy.height * copy.depth; ++row) {
      const size_t y = row % copy.height;
      const size_t z = row / copy.height;
      std::memmove(rowOf(copy.to, to, y, z), rowOf(copy.from, from, y, z), copy.widthBytes);
    }
  });
  if (isPageable(addressOf(copy.to)) || isPageable(addressOf(copy.from))) awaitUnlocked(end);
  return cu::current->fault;
}

template <class T>
cu::Result fill(void* to, size_t pitch, T value, size_t width, size_t height, cu::Stream stream) {
  if (!stream->isAlive()) return cudaErrorContextIsDestroyed;
  stream->add([=, start = storageOf(to)] {
    for (size_t row = 0; row < height; ++row) std::fill_n(reinterpret_cast<T*>(start + (row * pitch)), width, value);
  });
  return cudaSuccess;
}

}  // namespace

void* allocateOnGpu(size_t bytes) {
  char* const start = map(bytes, PROT_NONE);
  blocks[start] = {cu::current, bytes, map(bytes, PROT_READ | PROT_WRITE)};
  return start;
}

void releaseMemoryOf(cu::Context context) {
  std::erase_if(blocks, [&](const auto& entry) { return entry.second.context == context; });
}

void modelMemory(Driver& model) {
  model.memGetInfo = [](size_t* free, size_t* total) {
    *total = kGpuBytes;
    return give(free, freeBytes());
  };
  model.memAlloc = [](void** memory, size_t bytes) {
    return bytes <= freeBytes() ? give(memory, allocateOnGpu(bytes)) : cudaErrorMemoryAllocation;
  };
  model.memAllocManaged = model.memHostAlloc = allocateShared;
  model.memFree = model.memFreeHost = release;
  model.memHostRegister = [](void* memory, size_t bytes, unsigned) {
    auto* const start = static_cast<char*>(memory);
    if (!isPageable(start) || !isPageable(start + bytes - 1)) return cudaErrorHostMemoryAlreadyRegistered;
    return give(&blocks[start], Block{cu::current, bytes, start});
  };
  model.memHostUnregister = [](void* memory) {
    return blocks.erase(static_cast<char*>(memory)) != 0 ? cudaSuccess : cudaErrorHostMemoryNotRegistered;
  };
  model.memHostGetDevicePointer = [](void** device, void* host, unsigned) { return give(device, host); };
  model.pointerGetAttribute = [](void* type, cu::PointerAttribute, const void* pointer) {
    if (isPageable(pointer)) return cudaErrorInvalidValue;
    return give(static_cast<unsigned*>(type),
                storageOf(pointer) != pointer ? cudaMemoryTypeDevice : cudaMemoryTypeHost);
  };
  model.memPrefetchAsync = [](const void*, size_t, cu::Device gpu, cu::Stream) { return give(&lastPrefetch, gpu); };
  model.memAdvise = [](const void*, size_t, cudaMemoryAdvise advice, cu::Device) { return give(&lastAdvice, advice); };

  model.memcpyAsync = [](void* to, const void* from, size_t bytes, cu::Stream stream) {
    return copy({{.device = from}, {.device = to}, bytes, 1, 1}, stream);
  };
  model.memcpy3DAsync = [](const cu::Copy3D* volume, cu::Stream stream) { return copy(*volume, stream); };
  model.memsetD8Async = [](void* to, uint8_t value, size_t count, cu::Stream stream) {
    return fill(to, 0, value, count, 1, stream);
  };
  model.memsetD2D8Async = fill<uint8_t>;
  model.memsetD2D16Async = fill<uint16_t>;
  model.memsetD2D32Async = fill<uint32_t>;

  model.graphAddMemcpyNode = [](cu::GraphNode*, cu::Graph graph, auto, auto, const cu::Copy3D* volume, cu::Context) {
    graph->nodes.emplace_back(std::bind_front(copy, *volume));
    return cudaSuccess;
  };
  model.graphAddMemsetNode = [](cu::GraphNode*, cu::Graph graph, auto, auto, const cudaMemsetParams* set, cu::Context) {
    if (set->elementSize != 1) return cudaErrorNotSupported;
    graph->nodes.emplace_back(
        std::bind_front(fill<uint8_t>, set->dst, set->pitch, set->value, set->width, set->height));
    return cudaSuccess;
  };
}

extern "C" int standInGpuOf(const void* address) {
  const std::lock_guard lock(standInMutex);
  return storageOf(address) != address ? blockAt(address)->second.context->gpu : -1;
}

extern "C" int standInLastPrefetch() { return lastPrefetch; }
extern "C" int standInLastAdvice() { return lastAdvice; }

}  // namespace softwarp::runtime::nvidia
