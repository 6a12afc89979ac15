// The device code that the process's executable and libraries have registered, and the host addresses that name its
// kernels and variables. It is filled before main and during dlopen, so it does as little as it can.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/code/program.h"
#include "runtime/support/numbers.h"

namespace softwarp::runtime::api {

class Registry {
 public:
  struct Unit;

  struct Image {
    const abi::ImageHeader* header;
    Unit* unit;
    Program::ManagedVariables managed = {};
    bool hasKernels = false;
  };

  struct Symbol {
    std::shared_ptr<Program> program;
    const char* name;
  };

  Image& addImage(const abi::ImageHeader& header);
  void addKernel(Image& image, const void* stub, const char* name);
  void addVariable(Image& image, void* shadow, const char* name);
  void addManagedSection(AddressRange section);

  // Its library is being unloaded, or the process is ending. In the second case destructors may still launch its
  // kernels, so it is forgotten only when another image comes.
  void retire(Image& image);

  std::optional<Symbol> find(const void* address);
  std::vector<std::shared_ptr<Program>> programsWhere(bool (*test)(const Image&), size_t most);
  bool isCurrent(const Program& program);

  // Changes whenever the set of programs does.
  uint64_t generation() const { return generation_.load(std::memory_order_acquire); }

  // The images that form one program.
  struct Unit {
    const void* holder;  // the executable or library
    bool isRelocatable;
    bool isRetired = false;
    std::list<Image> images = {};
    std::shared_ptr<Program> program = {};  // made on first use
  };

 private:
  struct Named {
    Unit* unit;
    const char* name;
  };

  static const std::shared_ptr<Program>& programOf(Unit& unit);
  void forgetRetired();

  std::mutex mutex_;
  std::list<Unit> units_;
  std::unordered_map<const void*, Named> symbols_;
  AddressRange managedSection_;  // of the executable or library that is registering
  bool hasRetired_ = false;
  std::atomic<uint64_t> generation_ = 1;
};

Registry& registry();

}  // namespace softwarp::runtime::api
