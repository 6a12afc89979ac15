#include "runtime/code/variables.h"

namespace softwarp::runtime {

std::vector<void*> layOutVariables(Program& program, char* globals, const VariableStorage& storage) {
  const abi::ProgramInfo& info = program.info();
  const auto writeAddress = [&](uint64_t offset, const void* address) {
    storage.write(globals + offset, {reinterpret_cast<const char*>(&address), sizeof address});
  };
  storage.clear(globals, info.globalsBytes);
  std::vector<void*> addresses;
  for (const abi::VariableInfo& variable : info.variables) {
    const auto shadow = variable.managed ? program.shadows().find(variable.name) : program.shadows().end();
    if (shadow != program.shadows().end()) {
      writeAddress(variable.offset, storage.share(shadow->second, variable.bytes));
      addresses.push_back(shadow->second);
      continue;
    }
    void* address = globals + variable.offset;
    if (variable.managed) {
      address = storage.allocateManaged(variable.bytes);
      storage.clear(address, variable.bytes);
      writeAddress(variable.offset, address);
    }
    if (!variable.initialValue.empty()) storage.write(address, variable.initialValue);
    addresses.push_back(address);
  }
  for (const abi::Relocation& relocation : info.relocations) {
    const bool namesFunction = relocation.kind == abi::RelocationKind::Function;
    writeAddress(relocation.offset, namesFunction ? storage.function(relocation.target) : globals + relocation.target);
  }
  return addresses;
}

}  // namespace softwarp::runtime
