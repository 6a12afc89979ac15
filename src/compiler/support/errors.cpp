#include "compiler/support/errors.h"

#include <llvm/Support/MemoryBuffer.h>

#include "abi/layout.h"

namespace softwarp::compiler {
namespace {

const DILocation* userLocation(const Instruction& instruction) {
  const DILocation* location = instruction.getDebugLoc().get();
  while (location != nullptr && location->getInlinedAt() != nullptr && !isUserFile(location->getFilename())) {
    location = location->getInlinedAt();
  }
  return location;
}

}  // namespace

std::string readFile(const std::string& path) {
  return valueOrFail(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(path)), "reading " + path)->getBuffer().str();
}

bool isUserFile(StringRef path) {
  static const std::string kOwnHeaders = formatv("{0}/{1}/", abi::layout::kToolkit, abi::layout::kIncludes);
  return !path.contains(kOwnHeaders) && !path.contains("/lib/clang/") && !path.contains("/include/c++/");
}

std::string userLine(const Instruction& instruction) {
  const DILocation* location = userLocation(instruction);
  return location == nullptr ? "" : formatv("{0}:{1}", location->getFilename(), location->getLine()).str();
}

void failAt(const Instruction& instruction, const Twine& message) {
  const DILocation* location = userLocation(instruction);
  const std::string place = location == nullptr
                                ? instruction.getModule()->getSourceFileName()
                                : formatv("{0}:{1}", userLine(instruction), location->getColumn()).str();
  throw UserError((place + ": error: " + message).str());
}

void internalError(const Twine& message) {
  throw std::logic_error(("internal error in softwarp's kernel compiler: " + message).str());
}

}  // namespace softwarp::compiler
