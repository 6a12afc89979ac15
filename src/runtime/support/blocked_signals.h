#pragma once

#include <array>
#include <csignal>

namespace softwarp::runtime {

// What an instruction raises in the thread that runs it.
inline constexpr std::array kFaultSignals = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};

// Holds back all other signals from the calling thread, and so from the threads and processes that it starts.
class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int signal : kFaultSignals) sigdelset(&blocked, signal);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous_);
  }
  ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }
  BlockedSignals(const BlockedSignals&) = delete;

 private:
  sigset_t previous_;
};

}  // namespace softwarp::runtime
