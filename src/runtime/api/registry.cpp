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

Registry::Image& Registry::addImage(const abi::ImageHeader& header) {
  const void* holder = holderOf(&header);
  const bool isRelocatable = (header.flags & abi::kImageRelocatable) != 0;
  const std::lock_guard lock(mutex_);
  forgetRetired();
  const auto isLinkedWith = [&](const Unit& unit) { return unit.isRelocatable && unit.holder == holder; };
  auto unit = isRelocatable ? std::ranges::find_if(units_, isLinkedWith) : units_.end();
  if (unit == units_.end()) unit = units_.insert(unit, {holder, isRelocatable});
  unit->program.reset();
  ++generation_;
  unit->images.push_back({&header, &*unit});
  return unit->images.back();
}

void Registry::addKernel(Image& image, const void* stub, const char* name) {
  const std::lock_guard lock(mutex_);
  image.hasKernels = true;
  // Each file that instantiates a template registers the one stub; any of their kernels will do.
  symbols_.emplace(stub, Named{image.unit, name});
}

void Registry::addVariable(Image& image, void* shadow, const char* name) {
  const std::lock_guard lock(mutex_);
  symbols_.emplace(shadow, Named{image.unit, name});
  if (managedSection_.contains(shadow)) {
    image.managed.emplace(name, shadow);
    image.unit->program.reset();
    ++generation_;
  }
}

void Registry::addManagedSection(AddressRange section) {
  const std::lock_guard lock(mutex_);
  managedSection_ = section;
}

void Registry::retire(Image& image) {
  const void* executable = holderOf(reinterpret_cast<const void*>(getauxval(AT_PHDR)));
  const std::lock_guard lock(mutex_);
  Unit& unit = *image.unit;
  if (unit.holder == executable) return;
  if (unit.program) unit.program->keepImages();
  unit.isRetired = hasRetired_ = true;
}

void Registry::forgetRetired() {
  if (!std::exchange(hasRetired_, false)) return;
  std::erase_if(symbols_, [](const auto& symbol) { return symbol.second.unit->isRetired; });
  units_.remove_if([](const Unit& unit) { return unit.isRetired; });
}

const std::shared_ptr<Program>& Registry::programOf(Unit& unit) {
  if (!unit.program) {
    std::vector<const abi::ImageHeader*> headers;
    Program::ManagedVariables managed;
    for (const Image& image : unit.images) {
      headers.push_back(image.header);
      managed.insert(image.managed.begin(), image.managed.end());
    }
    unit.program = std::make_shared<Program>(headers, std::move(managed));
  }
  return unit.program;
}

std::optional<Registry::Symbol> Registry::find(const void* address) {
  const std::lock_guard lock(mutex_);
  const auto found = symbols_.find(address);
  if (found == symbols_.end()) return std::nullopt;
  return Symbol{programOf(*found->second.unit), found->second.name};
}

std::vector<std::shared_ptr<Program>> Registry::programsWhere(bool (*test)(const Image&), size_t most) {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Program>> programs;
  for (Unit& unit : units_) {
    if (programs.size() < most && !unit.isRetired && std::ranges::any_of(unit.images, test)) {
      programs.push_back(programOf(unit));
    }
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
