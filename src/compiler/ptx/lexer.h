// Cuts the text of an LLVM inline asm into PTX tokens. In that text, $N is an operand and $$ is a dollar sign.
#pragma once

#include <string_view>

#include "compiler/ptx/syntax.h"

namespace softwarp::compiler::ptx {

struct Token {
  enum class Kind : uint8_t { Name, Directive, Argument, Number, String, Punctuation, End };

  Kind kind;
  std::string text;  // of a directive, without the dot; of an argument, its number
};

// The last token is an End. Throws PtxError.
std::vector<Token> tokenize(std::string_view text);

}  // namespace softwarp::compiler::ptx
