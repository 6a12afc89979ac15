// The user's mistakes and the compiler's own bugs take different ways out.
#pragma once

#include <stdexcept>

#include "compiler/support/llvm.h"

namespace softwarp::compiler {

// Something about the program or the request that its author can change. The text is shown as it is.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws "FILE:LINE:COL: error: MESSAGE".
[[noreturn]] void failAt(const Instruction& instruction, const Twine& message);

[[noreturn]] void internalError(const Twine& message);

template <class T>
T valueOrFail(Expected<T> result, const Twine& doing) {
  if (!result) throw UserError((doing + ": " + toString(result.takeError())).str());
  return std::move(*result);
}

// `-` is the standard input.
std::string readFile(const std::string& path);

// False for softwarp's own headers and the system's, whose lines mean nothing to the user.
bool isUserFile(StringRef path);

// The name that the source has for a variable.
std::string sourceName(const Value& variable);

// The innermost inlined call that the user wrote, if there is one; and that as FILE:LINE.
const DILocation* userLocation(const Instruction& instruction);
std::string userLine(const Instruction& instruction);

}  // namespace softwarp::compiler
