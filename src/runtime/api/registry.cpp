#include "runtime/api/registry.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <algorithm>
#include <utility>

namespace softwarp::runtime::api {
namespace {

const void* holderOf(const void* address) {
  dl_find_object found = {};
  _dl_find_object(const_cast<void*>(address), &found);
  return found.dlfo_link_map;
}

}  // namespace

Registry::Unit& Registry::addImage(const abi::ImageHeader& header) {
  const void* holder = holderOf(&header);
  const bool isRelocatable = (header.flags & abi::kImageRelocatable) != 0;
  const std::lock_guard lock(mutex_);
  forgetRetired();
  const auto isLinkedWith = [&](const Unit& unit) { return unit.isRelocatable && unit.holder == holder; };
  auto unit = isRelocatable ? std::ranges::find_if(units_, isLinkedWith) : units_.end();
  if (unit == units_.end()) unit = units_.insert(unit, {holder, isRelocatable});
  unit->program.reset();
  ++generation_;
  unit->images.push_back(&header);
  return *unit;
}

void Registry::addKernel(Unit& unit, const void* stub, const char* name) {
  const std::lock_guard lock(mutex_);
  unit.hasKernels = true;
  // Each file that instantiates a template registers the one stub; any of their kernels will do.
  symbols_.emplace(stub, Named{&unit, name, {stub, 1}});
}

void Registry::addVariable(Unit& unit, void* shadow, size_t bytes, const char* name) {
  const std::lock_guard lock(mutex_);
  symbols_.emplace(shadow, Named{&unit, name, {shadow, bytes}});
  unit.shadows.emplace(name, shadow);
}

bool Registry::retire(Unit& unit) {
  const void* executable = holderOf(reinterpret_cast<const void*>(getauxval(AT_PHDR)));
  const std::lock_guard lock(mutex_);
  if (unit.holder == executable) return false;
  if (unit.program) unit.program->keepImages();
  unit.isRetired = hasRetired_ = true;
  return unit.program && unit.program->usesShadows();
}

void Registry::forgetRetired() {
  if (!std::exchange(hasRetired_, false)) return;
  std::erase_if(symbols_, [](const auto& symbol) { return symbol.second.unit->isRetired; });
  units_.remove_if([](const Unit& unit) { return unit.isRetired; });
}

const std::shared_ptr<Program>& Registry::programOf(Unit& unit) {
  if (!unit.program) unit.program = std::make_shared<Program>(unit.images, unit.shadows);
  return unit.program;
}

std::optional<Registry::Symbol> Registry::find(const void* address) {
  const std::lock_guard lock(mutex_);
  const auto below = symbols_.lower_bound(address);
  if (below == symbols_.end() || !below->second.range.contains(address)) return std::nullopt;
  return Symbol{programOf(*below->second.unit), below->second.name, below->first == address};
}

std::vector<std::shared_ptr<Program>> Registry::programsWithKernels(size_t most) {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Program>> programs;
  for (Unit& unit : units_) {
    if (programs.size() < most && unit.hasKernels && !unit.isRetired) programs.push_back(programOf(unit));
  }
  return programs;
}

bool Registry::isCurrent(const Program& program) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(units_, [&](const Unit& unit) { return unit.program.get() == &program; });
}

Registry& registry() {
  static Registry& instance = *new Registry();
  return instance;
}

}  // namespace softwarp::runtime::api
