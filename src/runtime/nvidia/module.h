// A program loaded on a GPU: a buffer for its variables, and a module of the driver's for each variant of a kernel.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "runtime/code/code_store.h"
#include "runtime/device.h"
#include "runtime/nvidia/assembler.h"
#include "runtime/nvidia/environment.h"

namespace softwarp::runtime::nvidia {

inline constexpr int kDefaultCarveout = cudaSharedmemCarveoutDefault;

// Any thread may build one, but it is loaded only by a thread that needs it, at a time when that is safe.
struct GpuVariant final : Variant {
  GpuVariant(abi::Request asked, Compiled answer, MachineCode code)
      : Variant(answer.response.variant),
        request(std::move(asked)),
        compiled(std::move(answer)),
        machineCode(std::move(code)) {}

  const abi::Request request;
  const Compiled compiled;
  MachineCode machineCode;  // until it is loaded
  std::atomic<cu::Function> function = nullptr;

  // What the driver has been told.
  std::atomic<size_t> allowedSharedBytes = 0;
  std::atomic<int> carveout = kDefaultCarveout;
};

class GpuModule;

class GpuKernel final : public Kernel {
 public:
  GpuKernel(GpuModule& module, std::shared_ptr<Program> program, const abi::KernelInfo& info);

  static GpuKernel& of(const Specialization& specialization) {
    return static_cast<GpuKernel&>(specialization.kernel());
  }

  GpuModule& module() const { return module_; }

  void adapt(LaunchTraits& traits, const LaunchShape& shape) const override;
  int residentBlocks(uint64_t threads, size_t sharedBytes) override;
  Resources resources() override;
  void preferCarveout(int percent) override { carveout_ = percent; }

  // These return a loaded variant. Null if there is none yet, the GPU is busy, and the caller may not wait.
  GpuVariant* choose(Specialization& specialization, const char* arguments, bool mayWait);
  GpuVariant& general();

  // The launch as the driver takes it. That refers to `addresses`, and those to the other arguments.
  cu::KernelNode describe(GpuVariant& variant, const LaunchShape& shape, const char* arguments, void** state,
                          std::vector<void*>& addresses) const;

 private:
  // Tells the driver what a launch needs.
  cu::Function prepare(GpuVariant& variant, size_t sharedBytes) const;

  std::unique_ptr<Variant> build(const abi::LaunchFacts& facts, Source source) override;
  void inBackground(std::function<void()> task) override;

  GpuModule& module_;
  Gpu& gpu_;
  std::atomic<int> carveout_ = kDefaultCarveout;
  Relaxed<Nanoseconds> lastLaunch_;

  std::mutex generalMutex_;
  std::unique_ptr<Variant> generalStorage_;
  std::atomic<GpuVariant*> general_ = nullptr;  // once it is loaded
};

class GpuModule final : public Module {
 public:
  GpuModule(Environment& environment, const std::shared_ptr<Program>& program);

  Kernel& kernel(size_t index) override { return *kernels_[index]; }
  void* variable(size_t index) override { return variables_[index]; }

  Environment& environment() const { return holdings_.environment; }
  const std::vector<std::shared_ptr<GpuKernel>>& kernels() const { return kernels_; }
  const void* handleOf(const GpuKernel& kernel) const { return holdings_.globals + kernel.info().handleOffset; }

  void load(GpuVariant& variant);

 private:
  // What has to go back to the driver, even if the module's constructor throws.
  struct Holdings {
    ~Holdings();

    Environment& environment;
    Epoch epoch;
    char* globals = nullptr;
    std::vector<void*> allocations = {};
    std::vector<void*> registered = {};
    std::vector<MachineCode> code = {};
  };

  void placeVariables(Program& program);

  std::mutex mutex_;
  Holdings holdings_;
  std::vector<void*> variables_;
  std::vector<std::shared_ptr<GpuKernel>> kernels_;
};

}  // namespace softwarp::runtime::nvidia
