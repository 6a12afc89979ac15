#include "driver/dialect/token_rules.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Lexer.h>

#include <span>

namespace softwarp::driver::dialect {
namespace {

namespace tok = clang::tok;

struct Token {
  tok::TokenKind kind;
  size_t offset;
  llvm::StringRef text;

  size_t end() const { return offset + text.size(); }
  // 1 for an opening bracket, -1 for a closing one.
  int nesting() const {
    return (kind == tok::l_paren || kind == tok::l_square || kind == tok::l_brace) -
           (kind == tok::r_paren || kind == tok::r_square || kind == tok::r_brace);
  }
};

using Tokens = std::span<const Token>;

// Ends with a few eof tokens, so that rules may look ahead freely.
std::vector<Token> tokenize(llvm::StringRef text, const clang::LangOptions& language) {
  constexpr size_t kLookahead = 4;
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  std::vector<Token> tokens;
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
    const size_t offset = lexer.getCurrentBufferOffset() - token.getLength();
    tokens.push_back({token.getKind(), offset, text.substr(offset, token.getLength())});
  }
  tokens.insert(tokens.end(), kLookahead, {tok::eof, text.size(), ""});
  return tokens;
}

// The position of the bracket that closes the one at the front, or of eof.
size_t findClosing(Tokens tokens) {
  size_t i = 0;
  for (int depth = tokens[0].nesting(); depth > 0 && tokens[i].kind != tok::eof;) depth += tokens[++i].nesting();
  return i;
}

// How many tokens at the front make up a launch bracket: 1 for `<<<`, 2 for `<< <`, 0 if none do.
size_t launchBracketLength(Tokens tokens, llvm::StringRef bracket) {
  if (tokens[0].text == bracket) return 1;
  return tokens[0].text == bracket.take_front(2) && tokens[1].text == bracket.take_front(1) ? 2 : 0;
}

void joinBracket(Tokens bracket, std::vector<Edit>& edits) {
  if (bracket.size() == 1) return;
  edits.push_back({bracket[0].end(), 0, bracket[1].text.str()});
  edits.push_back({bracket[1].offset, 1, ""});
}

// `tokens` starts just inside the opening bracket.
void editLaunchConfiguration(Tokens tokens, std::vector<Edit>& edits) {
  int argument = 0;
  for (size_t i = 0; tokens[i].kind != tok::eof && tokens[i].kind != tok::semi; ++i) {
    const size_t length = launchBracketLength(tokens.subspan(i), ">>>");
    // In `sizeof_v<A<B>> >>>`, the first candidate is not the end.
    if (length > 0 && !tokens[i + length].text.starts_with(">")) return joinBracket(tokens.subspan(i, length), edits);
    if (tokens[i].kind == tok::l_brace && (i == 0 || tokens[i - 1].kind == tok::comma)) {
      static constexpr const char* kTypes[] = {"dim3", "dim3", "size_t", "cudaStream_t"};
      edits.push_back({tokens[i].offset, 0, kTypes[std::min(argument, 3)]});
    }
    argument += tokens[i].kind == tok::comma;
    i += findClosing(tokens.subspan(i));
    if (tokens[i].kind == tok::eof) return;
  }
}

// In GCC's syntax, `%` and one letter may modify an operand, as in `%k0`. PTX has no use for that, but declares
// registers such as `%r1`.
void escapeRegisters(const Token& literal, bool declaresRegisters, std::vector<Edit>& edits) {
  const llvm::StringRef text = literal.text;
  for (size_t i = text.find('%'); i != llvm::StringRef::npos && i + 2 < text.size(); i = text.find('%', i + 2)) {
    const bool modifiesOperand = !declaresRegisters && (clang::isDigit(text[i + 2]) || text[i + 2] == '[');
    if (clang::isAsciiIdentifierStart(text[i + 1]) && !modifiesOperand) edits.push_back({literal.offset + i, 0, "%"});
  }
}

// `tokens` starts just after the keyword.
void editAssembly(Tokens tokens, std::vector<Edit>& edits) {
  while (tokens[0].kind == tok::raw_identifier) tokens = tokens.subspan(1);  // volatile
  if (tokens[0].kind != tok::l_paren) return;
  const Tokens inside = tokens.first(findClosing(tokens));
  const auto operands = llvm::find_if(inside, [](const Token& token) { return token.text.starts_with(":"); });
  if (operands == inside.end()) return;  // without them, `%` stands for itself
  const Tokens code(inside.begin(), operands);
  const bool declaresRegisters = llvm::any_of(code, [](const Token& token) { return token.text.contains(".reg"); });
  for (const Token& token : code) {
    if (token.kind == tok::string_literal) escapeRegisters(token, declaresRegisters, edits);
  }
}

}  // namespace

std::vector<Edit> findDialectEdits(llvm::StringRef text, const clang::LangOptions& language) {
  const std::vector<Token> all = tokenize(text, language);
  std::vector<Edit> edits;
  for (size_t i = 0; all[i].kind != tok::eof; ++i) {
    const Tokens rest = Tokens(all).subspan(i);
    if (llvm::is_contained({"asm", "__asm", "__asm__"}, rest[0].text)) editAssembly(rest.subspan(1), edits);
    const size_t length = launchBracketLength(rest, "<<<");
    if (length == 0 || (i > 0 && all[i - 1].text == "operator")) continue;
    joinBracket(rest.first(length), edits);
    editLaunchConfiguration(rest.subspan(length), edits);
  }
  return edits;
}

// `int a[n] = {1, 2}` becomes `int a[n] = {}, *unused = __softwarp::fill(a, {1, 2})`.
std::vector<Edit> editArrayInitializer(llvm::StringRef text, size_t offset, const clang::LangOptions& language) {
  const std::vector<Token> all = tokenize(text, language);
  const size_t start =
      llvm::partition_point(all, [&](const Token& token) { return token.offset < offset; }) - all.begin();
  const Tokens value = Tokens(all).subspan(start, findClosing(Tokens(all).subspan(start)) + 1);

  const auto isZeroOrPunctuation = [](const Token& token) {
    return token.nesting() != 0 || token.kind == tok::comma || token.text == "\"\"" ||
           token.text.trim("0.fFuUlL").empty();
  };
  if (llvm::all_of(
          value, [&](const Token& token) { return token.kind != tok::raw_identifier && isZeroOrPunctuation(token); })) {
    std::vector<Edit> edits = {{offset, 0, "{}"}};
    for (const Token& token : value) edits.push_back({token.offset, token.text.size(), ""});
    return edits;
  }

  // The name stands before the array's one bound.
  size_t i = start - (start > 0 && all[start - 1].kind == tok::equal);
  for (int depth = 0; i > 0 && (depth += all[--i].nesting()) != 0;) {
  }
  if (i == 0 || all[i - 1].kind != tok::raw_identifier) return {};
  const std::string name = all[i - 1].text.str();
  return {
      {offset, 0, "{}, *__softwarp_filled_" + name + " __attribute__((unused)) = ::__softwarp::fill(" + name + ", "},
      {value.back().end(), 0, ")"}};
}

}  // namespace softwarp::driver::dialect
