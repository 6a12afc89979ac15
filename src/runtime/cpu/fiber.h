// Boost.Context's bare switch. Its `fiber` class unwinds a stack that it destroys, which a faulted kernel's cannot
// bear.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstddef>

namespace softwarp::runtime::cpu {

// A suspended flow of control.
class Fiber {
 public:
  // `Body` starts at the first switch to this fiber, and ends by switching away for good.
  template <void (*Body)()>
  void prepare(char* stack, size_t bytes) {
    context_ = boost::context::detail::make_fcontext(stack + bytes, bytes, [](Transfer transfer) {
      land(transfer);
      Body();
    });
  }

  // Suspends the running flow as this fiber, and continues `next`.
  void switchTo(const Fiber& next) { land(boost::context::detail::jump_fcontext(next.context_, this)); }

 private:
  using Transfer = boost::context::detail::transfer_t;

  // Only after a switch is it known where the flow that was left has stopped.
  static void land(Transfer transfer) { static_cast<Fiber*>(transfer.data)->context_ = transfer.fctx; }

  boost::context::detail::fcontext_t context_ = nullptr;
};

}  // namespace softwarp::runtime::cpu
