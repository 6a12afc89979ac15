#include "runtime/cpu/cpu_device.h"

#include "runtime/cpu/cpu_queue.h"
#include "runtime/cpu/module.h"
#include "runtime/cpu/scheduler.h"

namespace softwarp::runtime::cpu {
namespace {

// Device, pinned and managed memory are all the same here.
class CpuDevice final : public Device {
 public:
  explicit CpuDevice(unsigned workers) : environment_(describeProcessor(workers)), scheduler_(workers) {}

  const cudaDeviceProp& properties() const override { return environment_.properties; }
  size_t limit(cudaLimit which) const override { return environment_.limit(which); }
  void setLimit(cudaLimit which, size_t value) override { environment_.setLimit(which, value); }

  void* allocate(cudaMemoryType /*type*/, size_t bytes) override { return environment_.arena.allocate(bytes); }
  void release(cudaMemoryType /*type*/, void* memory, size_t bytes) override {
    environment_.arena.release(memory, bytes);
  }
  size_t freeBytes() const override { return environment_.arena.freeBytes(); }
  void registerHost(void* memory, size_t bytes) override { environment_.expose(memory, bytes); }
  void unregisterHost(void* memory) override { environment_.conceal(memory); }
  bool owns(const void* address) const override {
    return environment_.arena.contains(address) || environment_.exposedAround(address);
  }

  std::unique_ptr<Module> load(std::shared_ptr<Program> program) override {
    return std::make_unique<CpuModule>(environment_, program);
  }

  std::shared_ptr<Queue> createQueue(int priority) override {
    return std::make_shared<CpuQueue>(environment_, scheduler_, priority);
  }

  void await(std::span<const std::shared_ptr<Queue>> queues) override {
    std::vector<QueuePoint> ends;
    for (const std::shared_ptr<Queue>& queue : queues) ends.push_back(static_cast<CpuQueue&>(*queue).end());
    scheduler_.await(ends);
  }

  cudaError_t collect() override {
    environment_.output.flush();
    return environment_.failure();
  }

  void reset() override { environment_.reset(); }

 private:
  Environment environment_;
  Scheduler scheduler_;
};

}  // namespace

Device& createDevice(unsigned workers) { return *new CpuDevice(workers); }

}  // namespace softwarp::runtime::cpu
