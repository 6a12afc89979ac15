#include "cli/reports/unicode.h"

#include <fmt/format.h>

#include <bit>

namespace softwarp::cli {
namespace {

constexpr size_t kTabWidth = 4;
constexpr char32_t kByteOrderMark = 0xfeff;

struct Character {
  char32_t code;
  std::string utf8;
};

Character takeCharacter(std::string_view& bytes) {
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};  // by length; a longer form than needed is not UTF-8
  const auto first = static_cast<unsigned char>(bytes.front());
  const size_t length = std::max(std::countl_one(first), 1);
  bool isValid = first < 0x80 || (length >= 2 && length <= 4 && length <= bytes.size());
  char32_t code = first & (0xffU >> length);
  for (size_t index = 1; isValid && index < length; ++index) {
    isValid = (bytes[index] & 0xc0) == 0x80;
    code = code << 6 | (bytes[index] & 0x3f);
  }
  isValid = isValid && code >= kSmallest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const Character character =
      isValid ? Character{code, std::string(bytes.substr(0, length))}
              : Character{first, {static_cast<char>(0xc0 | first >> 6), static_cast<char>(0x80 | (first & 0x3f))}};
  bytes.remove_prefix(isValid ? length : 1);
  return character;
}

bool steersTerminal(char32_t code) {
  const bool reordersText = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < ' ' || (code >= 0x7f && code < 0xa0) || reordersText;
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) text += takeCharacter(bytes).utf8;
  return text;
}

std::string printable(std::string_view bytes) {
  std::string text;
  size_t width = 0;
  while (!bytes.empty()) {
    auto [code, shown] = takeCharacter(bytes);
    if (code == kByteOrderMark) continue;
    if (code == '\t') {
      shown.assign(kTabWidth - width % kTabWidth, ' ');
    } else if (steersTerminal(code)) {
      shown = fmt::format("<U+{:04X}>", static_cast<uint32_t>(code));
    }
    text += shown;
    width += countCharacters(shown);
  }
  return text;
}

size_t countCharacters(std::string_view bytes) {
  size_t count = 0;
  for (; !bytes.empty(); ++count) takeCharacter(bytes);
  return count;
}

}  // namespace softwarp::cli
