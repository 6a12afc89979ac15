#include "compiler/ptx/parser.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "compiler/ptx/lexer.h"

namespace softwarp::compiler::ptx {
namespace {

using Kind = Token::Kind;

constexpr int kMaxTerms = 256;            // in one operand, which bounds the recursion
constexpr uint64_t kMaxRegisters = 4096;  // in one name<count>

// Loosest first.
constexpr std::array<std::array<std::string_view, 2>, 6> kBinaryOperators = {
    {{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/"}}};

template <class Number, class... Base>
Number convert(std::string_view digits, const std::string& literal, Base... base) {
  Number number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base...);
  if (error != std::errc() || end != digits.data() + digits.size()) throw PtxError("'" + literal + "' is not a number");
  return number;
}

Operand numberOf(const std::string& literal) {
  std::string_view text = literal;
  const char prefix = text.size() > 2 && text[0] == '0' ? char(text[1] | ('a' ^ 'A')) : '\0';
  if ((prefix == 'f' && text.size() == 10) || (prefix == 'd' && text.size() == 18)) {
    const Operand::Kind kind = prefix == 'f' ? Operand::Kind::Single : Operand::Kind::Real;
    return {.kind = kind, .value = convert<uint64_t>(text.substr(2), literal, 16)};
  }
  if (prefix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    return {.kind = Operand::Kind::Real, .value = std::bit_cast<uint64_t>(convert<double>(text, literal))};
  }
  if (text.ends_with('U')) text.remove_suffix(1);
  const int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : text.starts_with('0') ? 8 : 10;
  return {.kind = Operand::Kind::Integer,
          .value = convert<uint64_t>(text.substr(base == 16 || base == 2 ? 2 : 0), literal, base)};
}

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(tokenize(text)) {}

  std::vector<Statement> statements() {
    std::vector<Statement> parsed;
    while (peek().kind != Kind::End) {
      if (accept(";")) continue;
      if (accept("{")) {
        parsed.emplace_back(OpenScope{});
      } else if (accept("}")) {
        parsed.emplace_back(CloseScope{});
      } else if (accept("pragma", Kind::Directive)) {  // advice for NVIDIA's assembler
        do expect(Kind::String, "a string");
        while (accept(","));
        expect(";");
      } else if (accept("reg", Kind::Directive)) {
        parsed.emplace_back(declaration());
      } else if (peek().kind == Kind::Directive) {
        throw PtxError("the directive '." + peek().text + "' is not supported");
      } else if (peek().kind == Kind::Name && tokens_[next_ + 1].text == ":") {
        parsed.emplace_back(Label{take().text});
        expect(":");
      } else {
        parsed.emplace_back(operation());
      }
    }
    return parsed;
  }

 private:
  const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[next_++]; }

  bool accept(std::string_view text, Kind kind = Kind::Punctuation) {
    if (peek().kind != kind || peek().text != text) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void expected(const std::string& what) const {
    const std::string sigil = peek().kind == Kind::Directive ? "." : peek().kind == Kind::Argument ? "%" : "";
    throw PtxError("expected " + what + " before " +
                   (peek().kind == Kind::End ? peek().text : "'" + sigil + peek().text + "'"));
  }

  void expect(const std::string& punctuation) {
    if (!accept(punctuation)) expected("'" + punctuation + "'");
  }

  std::string expect(Kind kind, const std::string& what) {
    if (peek().kind != kind) expected(what);
    return take().text;
  }

  Declaration declaration() {
    Declaration declared = {expect(Kind::Directive, "a type"), {}};
    if (peek().kind == Kind::Directive) throw PtxError("'.reg ." + declared.type + "' is not supported");
    do {
      const std::string name = expect(Kind::Name, "a register's name");
      if (!accept("<")) {
        declared.names.push_back(name);
        continue;
      }
      const uint64_t count = numberOf(expect(Kind::Number, "a count")).value;
      if (count > kMaxRegisters)
        throw PtxError("'" + name + "' declares more than " + std::to_string(kMaxRegisters) + " registers");
      for (uint64_t index = 0; index < count; ++index) declared.names.push_back(name + std::to_string(index));
      expect(">");
    } while (accept(","));
    expect(";");
    return declared;
  }

  Operation operation() {
    Operation parsed;
    terms_ = 0;
    if (accept("@")) parsed.guard = term();
    parsed.opcode = expect(Kind::Name, "an instruction");
    while (peek().kind == Kind::Directive) parsed.modifiers.push_back(take().text);
    if (accept(";")) return parsed;
    do {
      terms_ = 0;
      parsed.operands.push_back(expression());
    } while (accept(","));
    expect(";");
    return parsed;
  }

  Operand expression(size_t level = 0) {
    if (level == kBinaryOperators.size()) return term();
    Operand left = expression(level + 1);
    while (peek().kind == Kind::Punctuation && std::ranges::count(kBinaryOperators[level], peek().text) != 0) {
      Operand joined = {.kind = Operand::Kind::Binary, .text = take().text};
      joined.children.push_back(std::move(left));
      joined.children.push_back(expression(level + 1));
      left = std::move(joined);
    }
    return left;
  }

  Operand term() {
    if (++terms_ > kMaxTerms) throw PtxError("an operand has more than " + std::to_string(kMaxTerms) + " terms");
    if (accept("+")) return term();
    for (const char* sign : {"-", "!", "~"}) {
      if (accept(sign)) return {.kind = Operand::Kind::Unary, .text = sign, .children = {term()}};
    }
    if (accept("(")) return closedBy(")", expression());
    if (accept("[")) return closedBy("]", {.kind = Operand::Kind::Address, .children = {expression()}});
    if (accept("{")) {
      Operand vector = {Operand::Kind::Vector};
      do vector.children.push_back(expression());
      while (accept(","));
      return closedBy("}", std::move(vector));
    }
    if (peek().kind == Kind::Number) return numberOf(take().text);

    Operand named = {peek().kind == Kind::Argument ? Operand::Kind::Argument : Operand::Kind::Name};
    named.text = named.kind == Operand::Kind::Name ? expect(Kind::Name, "an operand") : take().text;
    if (named.kind == Operand::Kind::Argument) named.value = convert<uint64_t>(named.text, named.text, 10);
    if (peek().kind == Kind::Directive) named.suffix = take().text;
    return named;
  }

  Operand closedBy(const std::string& bracket, Operand operand) {
    expect(bracket);
    return operand;
  }

  std::vector<Token> tokens_;
  size_t next_ = 0;
  int terms_ = 0;
};

}  // namespace

std::vector<Statement> parse(std::string_view text) { return Parser(text).statements(); }

}  // namespace softwarp::compiler::ptx
