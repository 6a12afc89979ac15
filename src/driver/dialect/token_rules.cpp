#include "driver/dialect/token_rules.h"

#include <clang/Basic/CharInfo.h>
#include <llvm/ADT/STLExtras.h>

namespace softwarp::driver::dialect {
namespace {

// Whether `<< <` or `>> >` starts here.
bool isSplitBracket(const Tokens& tokens, int i, llvm::StringRef bracket) {
  return tokens[i].text == bracket.take_front(2) && tokens[i + 1].text == bracket.take_front(1);
}

void joinBracket(const Tokens& tokens, int i, Edits& edits) {
  edits.push_back(insertAfter(tokens[i], tokens[i + 1].text.str()));
  edits.push_back(replace(tokens[i + 1], ""));
}

// Templates end in `>> >` too, so only the one that follows an opening bracket is joined. That may stand in the next
// macro, or have been joined already.
void joinLaunchBrackets(const Tokens& tokens, int i, Edits& edits) {
  const bool split = isSplitBracket(tokens, i, "<<<");
  if ((!split && tokens[i].text != "<<<") || tokens[i - 1].text == "operator") return;
  if (split) joinBracket(tokens, i, edits);
  for (; tokens.has(i) && tokens[i].kind != tok::semi && tokens[i].nesting() >= 0; i = tokens.partner(i) + 1) {
    if (tokens[i].text == ">>>") return;
    if (isSplitBracket(tokens, i, ">>>")) return joinBracket(tokens, i, edits);
  }
}

// In GCC's syntax, `%` and one letter may modify an operand, as in `%k0`. Any other name can only be a register.
void escapeRegisters(const Token& literal, Edits& edits) {
  const llvm::StringRef text = literal.text;
  for (size_t i = text.find('%'); i != llvm::StringRef::npos && i + 2 < text.size(); i = text.find('%', i + 2)) {
    const bool modifiesOperand = clang::isDigit(text[i + 2]) || text[i + 2] == '[';
    if (clang::isAsciiIdentifierStart(text[i + 1]) && !modifiesOperand) edits.push_back({literal.offset + i, 0, "%"});
  }
}

void editAssembly(const Tokens& tokens, int i, Edits& edits) {
  if (!llvm::is_contained({"asm", "__asm", "__asm__"}, tokens[i].text)) return;
  while (tokens[i].kind == tok::raw_identifier) ++i;  // volatile
  if (tokens[i].kind != tok::l_paren) return;
  const int end = tokens.partner(i);
  int operands = i;
  while (operands < end && !tokens[operands].text.starts_with(":")) ++operands;
  if (operands == end) return;  // without them, `%` stands for itself
  for (; i < operands; ++i) {
    if (tokens[i].kind == tok::string_literal) escapeRegisters(tokens[i], edits);
  }
}

// The pragma is only a hint, so no harm is done if a macro hides the loop.
void dropStrayUnroll(const Tokens& tokens, int i, Edits& edits) {
  if (tokens[i].kind != tok::hash || tokens[i + 1].text != "pragma" || tokens[i + 2].text != "unroll") return;
  int next = i + 1;
  while (!tokens[next].startsLine) ++next;
  if (llvm::is_contained({"for", "while", "do"}, tokens[next].text)) return;
  for (; i < next; ++i) edits.push_back(replace(tokens[i], ""));
}

}  // namespace

Edits findDialectEdits(const Tokens& tokens) {
  Edits edits;
  for (int i = 0; tokens.has(i); ++i) {
    for (const auto rule : {joinLaunchBrackets, editAssembly, dropStrayUnroll}) {
      rule(tokens, i, edits);
    }
  }
  return edits;
}

}  // namespace softwarp::driver::dialect
