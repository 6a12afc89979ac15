#pragma once

#include <span>
#include <string_view>

#include "driver/options/options.h"

namespace softwarp::driver {

enum class Takes : uint8_t {
  Nothing,
  One,
  List,   // values between commas
  Words,  // a list whose values split again at spaces, as the shell does when nvcc passes them on
};

struct Option {
  std::string_view longName;   // after "--"
  std::string_view shortName;  // after "-"; if it is one letter, a value may follow directly
  Takes takes;
  // Called once for each value. A UserError that it throws is completed with the option's name.
  void (*apply)(Options& options, const std::string& value);
  std::string_view help = {};  // empty: not listed by --help
};

std::span<const Option> optionTable();

// Its value is a file of more options, which the parser reads itself.
inline constexpr std::string_view kOptionsFile = "options-file";

}  // namespace softwarp::driver
