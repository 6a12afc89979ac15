// A source file as raw tokens: before preprocessing, so macro definitions are there too, and keywords are identifiers.
#pragma once

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/TokenKinds.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace softwarp::driver::dialect {

namespace tok = clang::tok;

struct Token {
  tok::TokenKind kind = tok::eof;
  size_t offset = 0;
  llvm::StringRef text;
  bool startsLine = true;

  size_t end() const { return offset + text.size(); }
  // 1 for an opening bracket, -1 for a closing one.
  int nesting() const;
};

class Tokens {
 public:
  // `text` must be followed by a null byte.
  Tokens(llvm::StringRef text, const clang::LangOptions& language);

  // Before the first token and after the last there is eof, so rules may look around freely.
  const Token& operator[](int index) const { return has(index) ? tokens_[index] : eof_; }
  bool has(int index) const { return index >= 0 && index < static_cast<int>(tokens_.size()); }

  int indexAt(size_t offset) const;

  // The other bracket of a pair; for any other token, itself.
  int partner(int index) const;

 private:
  std::vector<Token> tokens_;
  Token eof_;
};

// Edits never add or remove a line break.
struct Edit {
  size_t offset;
  size_t length;
  std::string text;
  auto operator<=>(const Edit&) const = default;
};

using Edits = std::vector<Edit>;

inline Edit insertBefore(const Token& token, std::string text) { return {token.offset, 0, std::move(text)}; }
inline Edit insertAfter(const Token& token, std::string text) { return {token.end(), 0, std::move(text)}; }
inline Edit replace(const Token& token, std::string text) { return {token.offset, token.text.size(), std::move(text)}; }

// An edit that is there twice counts once, since a template or a macro may give one error many times.
std::string applyEdits(llvm::StringRef text, Edits edits);

}  // namespace softwarp::driver::dialect
