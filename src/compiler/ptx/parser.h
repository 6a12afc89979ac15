#pragma once

#include <string_view>

#include "compiler/ptx/syntax.h"

namespace softwarp::compiler::ptx {

// Parses the text of one asm statement. Braces need not balance, since a scope may span several. Throws PtxError.
std::vector<Statement> parse(std::string_view text);

}  // namespace softwarp::compiler::ptx
