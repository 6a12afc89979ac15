#include "driver/dialect/tokens.h"

#include <clang/Lex/Lexer.h>

#include <algorithm>

namespace softwarp::driver::dialect {

int Token::nesting() const {
  return (kind == tok::l_paren || kind == tok::l_square || kind == tok::l_brace) -
         (kind == tok::r_paren || kind == tok::r_square || kind == tok::r_brace);
}

Tokens::Tokens(llvm::StringRef text, const clang::LangOptions& language) : eof_{tok::eof, text.size(), ""} {
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    const size_t offset = lexer.getCurrentBufferOffset() - token.getLength();
    tokens_.push_back({token.getKind(), offset, text.substr(offset, token.getLength()), token.isAtStartOfLine()});
  }
}

int Tokens::indexAt(size_t offset) const {
  return static_cast<int>(std::ranges::lower_bound(tokens_, offset, {}, &Token::offset) - tokens_.begin());
}

int Tokens::partner(int index) const {
  const int direction = (*this)[index].nesting();
  for (int depth = direction; depth != 0 && has(index); depth += (*this)[index].nesting()) index += direction;
  return index;
}

std::string applyEdits(llvm::StringRef text, Edits edits) {
  std::ranges::sort(edits);
  edits.erase(std::ranges::unique(edits).begin(), edits.end());
  std::string result;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(text.slice(copied, edit.offset)).append(edit.text);
    copied = std::max(copied, edit.offset + edit.length);
  }
  return result.append(text.substr(copied));
}

}  // namespace softwarp::driver::dialect
