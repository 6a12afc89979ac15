#include "runtime/cpu/module.h"

#include <cstring>

#include "runtime/code/variant_log.h"

namespace softwarp::runtime::cpu {

namespace {

// A fault in our vectorizer should cost the user speed, not the result.
Compiled obtainOnEitherEngine(const Program& program, abi::Request request) {
  std::optional<Compiled> compiled;
  const auto obtain = [&] { compiled = codeStore().obtain(program, request); };
  const std::optional<Error> failure = failureOf(obtain);
  if (!failure) return std::move(*compiled);
  if (std::exchange(request.engine, abi::Engine::Threads) != abi::Engine::Automatic || request.facts.isHot ||
      failureOf(obtain)) {
    fail(failure->code, failure->detail);
  }
  report("kernel " + demangled(request.kernel) + " runs on the slower thread engine: " + failure->detail);
  return std::move(*compiled);
}

}  // namespace

CpuKernel::CpuKernel(CpuModule& module, std::shared_ptr<Program> program, const abi::KernelInfo& info)
    : Kernel(std::move(program), info, module.environment().properties), module_(module) {}

// May run in the background after the module has gone.
std::unique_ptr<Variant> CpuKernel::build(const abi::LaunchFacts& facts, Source source) {
  abi::Request request = requestFor(abi::Task::CompileVariant);
  request.kernel = info().name;
  request.facts = facts;
  const std::optional<Compiled> compiled =
      source == Source::CacheOnly ? codeStore().lookUp(program(), request) : obtainOnEitherEngine(program(), request);
  if (!compiled) return nullptr;
  logVariant("cpu", request, *compiled);
  return std::make_unique<CpuVariant>(*compiled);
}

CpuModule::CpuModule(Environment& environment, const std::shared_ptr<Program>& program)
    : environment_(environment),
      storage_(environment.arena, program->info().globalsBytes + abi::kMemoryAlignment),
      globals_(reinterpret_cast<char*>(alignUp(reinterpret_cast<uintptr_t>(storage_.data()), abi::kMemoryAlignment))) {
  const abi::ProgramInfo& info = program->info();
  placeVariables(*program, info);
  relocate(*program, info);
  // A device function's address among the arguments of a launch is no host pointer.
  if (functions_) environment.expose(functions_->range().start(), functions_->range().bytes);
  for (const abi::KernelInfo& kernel : info.kernels) {
    kernels_.push_back(std::make_shared<CpuKernel>(*this, program, kernel));
    handles_.emplace(globals_ + kernel.handleOffset, kernels_.back().get());
  }
  for (size_t index = 0; index < variables_.size(); ++index) {
    if (!environment.arena.contains(variables_[index]))
      environment.expose(variables_[index], info.variables[index].bytes);
  }
}

CpuModule::~CpuModule() {
  for (const void* variable : variables_) environment_.conceal(variable);
  if (functions_) environment_.conceal(functions_->range().start());
}

void CpuModule::placeVariables(const Program& program, const abi::ProgramInfo& info) {
  std::memset(globals_, 0, info.globalsBytes);
  for (const abi::VariableInfo& variable : info.variables) {
    char* slot = globals_ + variable.offset;
    void* address = slot;
    const auto shadow = variable.managed ? program.shadows().find(variable.name) : program.shadows().end();
    if (shadow != program.shadows().end()) {
      address = shadow->second;
    } else {
      if (variable.managed) {
        address =
            std::memset(unnamedManaged_.emplace_back(environment_.arena, variable.bytes).data(), 0, variable.bytes);
      }
      variable.initialValue.copy(static_cast<char*>(address), variable.bytes);
    }
    if (variable.managed) std::memcpy(slot, &address, sizeof address);
    variables_.push_back(address);
  }
}

void CpuModule::relocate(const Program& program, const abi::ProgramInfo& info) {
  void* const* table = nullptr;
  for (const abi::Relocation& relocation : info.relocations) {
    const bool namesFunction = relocation.kind == abi::RelocationKind::Function;
    if (namesFunction && table == nullptr) {
      functions_.emplace(codeStore().obtain(program, requestFor(abi::Task::CompileFunctions)));
      table = static_cast<void* const*>(functions_->symbol(abi::kFunctionTableSymbol));
    }
    const void* address = namesFunction ? table[relocation.target] : globals_ + relocation.target;
    std::memcpy(globals_ + relocation.offset, &address, sizeof address);
  }
}

CpuKernel* CpuModule::kernelAt(const void* handle) const {
  const auto found = handles_.find(handle);
  return found != handles_.end() ? found->second : nullptr;
}

}  // namespace softwarp::runtime::cpu
