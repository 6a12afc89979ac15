#include "runtime/cpu/print.h"

#include <gtest/gtest.h>

namespace softwarp::runtime::cpu {
namespace {

template <class... Values>
std::string formatted(const char* format, int expectedCount, Values... values) {
  std::string packed;
  [[maybe_unused]] const auto pack = [&](auto value) {
    packed.resize(alignUp(packed.size(), sizeof value));
    packed.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  (pack(values), ...);
  std::string text;
  EXPECT_EQ(formatPacked(text, format, packed.data()), expectedCount) << format;
  return text;
}

TEST(Print, ArgumentsLieAtTheirAlignment) {
  EXPECT_EQ(formatted("%d %.1f %c %zu %s", 5, -1, 2.5, int{'x'}, size_t{1} << 40, "end"), "-1 2.5 x 1099511627776 end");
}

TEST(Print, StarsTakeArguments) {
  EXPECT_EQ(formatted("[%*d] [%*d] [%.*f] [%.*s]", 8, 3, 1, -3, 2, 1, 0.5, -1, "all"), "[  1] [2  ] [0.5] [all]");
}

TEST(Print, LongResultsAreWhole) { EXPECT_EQ(formatted("%300d", 1, 7), std::string(299, ' ') + '7'); }

TEST(Print, UnknownConversionsStandAsWritten) { EXPECT_EQ(formatted("%n %y %Lf %% %5", 0), "%n %y %Lf % %5"); }

}  // namespace
}  // namespace softwarp::runtime::cpu
