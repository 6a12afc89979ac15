// The device code that the process's executable and libraries have registered, and the host addresses that name its
// kernels and variables. It is filled before main and during dlopen, so it does as little as it can.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "runtime/code/program.h"
#include "runtime/support/numbers.h"

namespace softwarp::runtime::api {

class Registry {
 public:
  // The images that form one program.
  struct Unit {
    const void* holder;  // the executable or library
    bool isRelocatable;
    bool isRetired = false;
    bool hasKernels = false;
    std::vector<const abi::ImageHeader*> images = {};
    Program::Shadows shadows = {};
    std::shared_ptr<Program> program = {};  // made on first use
  };

  struct Symbol {
    std::shared_ptr<Program> program;
    const char* name;
    bool isStart;  // the address is its first
  };

  Unit& addImage(const abi::ImageHeader& header);
  void addKernel(Unit& unit, const void* stub, const char* name);
  void addVariable(Unit& unit, void* shadow, size_t bytes, const char* name);

  // Its library is being unloaded, or the process is ending. In the second case destructors may still launch its
  // kernels, so it is forgotten only when another image comes. True if queued work may use its memory.
  bool retire(Unit& unit);

  // The kernel or variable that holds this address.
  std::optional<Symbol> find(const void* address);

  std::vector<std::shared_ptr<Program>> programsWithKernels(size_t most);
  bool isCurrent(const Program& program);

  // Changes whenever the set of programs does.
  uint64_t generation() const { return generation_.load(std::memory_order_acquire); }

 private:
  struct Named {
    Unit* unit;
    const char* name;
    AddressRange range;
  };

  static const std::shared_ptr<Program>& programOf(Unit& unit);
  void forgetRetired();

  std::mutex mutex_;
  std::list<Unit> units_;
  std::map<const void*, Named, std::greater<>> symbols_;
  bool hasRetired_ = false;
  std::atomic<uint64_t> generation_ = 1;
};

Registry& registry();

}  // namespace softwarp::runtime::api
