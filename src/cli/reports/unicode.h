// Source files and their names can hold any bytes. What is not UTF-8 is read as Latin-1.
#pragma once

#include <string>
#include <string_view>

namespace softwarp::cli {

std::string validUtf8(std::string_view bytes);

// The same, with spaces for tabs, and with names such as <U+001B> for the characters that would steer a terminal.
std::string printable(std::string_view bytes);

size_t countCharacters(std::string_view bytes);

}  // namespace softwarp::cli
