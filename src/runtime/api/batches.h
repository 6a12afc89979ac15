// Running an executable graph that is launched again and again as one batch, on a device that gains from that.
#pragma once

#include "runtime/api/plan.h"

namespace softwarp::runtime::api {

class BatchCache {
 public:
  // As Plan::run.
  void run(Call& call, const Plan& plan, Stream& stream);

  // The plan has changed.
  void forget() {
    batch_.reset();
    launches_ = 0;
  }

 private:
  // A batch's variants depend on which allocations its pointers lie in, and on its programs staying loaded.
  struct Basis {
    const Context* context = nullptr;
    uint64_t removedAllocations = 0;
    uint64_t programs = 0;

    friend bool operator==(const Basis&, const Basis&) = default;
  };

  std::shared_ptr<Batch> batch_;
  Basis basis_;
  uint64_t launches_ = 0;
};

}  // namespace softwarp::runtime::api
