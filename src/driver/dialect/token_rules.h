// The parts of nvcc's dialect that show in a file's tokens, macro definitions included.
#pragma once

#include <clang/Basic/LangOptions.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace softwarp::driver::dialect {

struct Edit {
  size_t offset;
  size_t length;
  std::string text;
};

// Launch brackets with spaces in them, braces in a launch configuration, and PTX registers written with one `%`.
// Applying the edits leaves nothing more to find. `text` must be followed by a null byte.
std::vector<Edit> findDialectEdits(llvm::StringRef text, const clang::LangOptions& language);

// For a variable-length array `name` whose initializer starts at `offset`: Clang takes only `{}` there.
std::vector<Edit> editArrayInitializer(llvm::StringRef text, size_t offset, const clang::LangOptions& language);

}  // namespace softwarp::driver::dialect
