#pragma once

#include <string>
#include <vector>

namespace llvm {
class Module;
}

namespace softwarp::driver {

struct DeviceCode {
  std::string bitcode;
  // For relocatable code: the symbols that it offers to other files, and those that it needs from them.
  std::vector<std::string> exports;
  std::vector<std::string> imports;
};

DeviceCode finishDeviceModule(llvm::Module& module, bool relocatable);

}  // namespace softwarp::driver
