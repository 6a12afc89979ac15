#include <gtest/gtest.h>

#include "checker/objects.h"
#include "checker/operations.h"

namespace softwarp::checker {
namespace {

TEST(Order, FollowsOnlyWhatWasAddedBeforeTheMoment) {
  Timeline first;
  Timeline second;
  Timeline third;
  const auto before = first.add("before", nullptr);
  second.follow(first.now());
  const auto after = first.add("after", nullptr);
  third.follow(second.now());
  const auto last = third.add("last", nullptr);
  EXPECT_TRUE(after->follows(*before));
  EXPECT_TRUE(last->follows(*before));
  EXPECT_FALSE(last->follows(*after));
  EXPECT_FALSE(before->follows(*last));

  EXPECT_TRUE(retire(third.now()));
  EXPECT_TRUE(before->isRetired && last->isRetired);
  EXPECT_FALSE(after->isRetired);
  EXPECT_TRUE(second.isRetired());
  EXPECT_FALSE(first.isRetired());
}

TEST(Order, StreamsShareTheClockOfOneThatHasFollowedThemAll) {
  std::vector<Timeline> streams(100);
  Timeline legacy;
  for (Timeline& stream : streams) {
    stream.add("fork", nullptr);
    legacy.follow(stream.now());
  }
  const auto join = legacy.add("join", nullptr);
  for (Timeline& stream : streams) stream.follow(legacy.now());
  EXPECT_EQ(streams.front().add("next", nullptr)->known, streams.back().add("next", nullptr)->known);

  retire(legacy.now());
  EXPECT_EQ(streams.front().add("later", nullptr)->known, nullptr);
}

TEST(Objects, AreFoundFromJustOutside) {
  for (const size_t bytes : {1, 4096, 32768, 100'000'000}) {
    Object* const object = allocateObject(Space::Global, bytes, nullptr);
    ASSERT_NE(allocateObject(Space::Global, bytes, nullptr), object);
    EXPECT_EQ(objectNear(object->start - 4096), object);
    EXPECT_EQ(objectNear(object->start + bytes + 4096), object);
  }
}

TEST(Objects, AddressesAreReusedLateButWithinABound) {
  const Place place;
  const auto cycle = [&] {
    Object* const object = allocateObject(Space::Heap, 24, nullptr);
    freeObject(*object, &place);
    sweepObjects([](Object& /*gone*/) {});
    return object->start;
  };
  const char* const first = cycle();
  size_t rounds = 0;
  while (cycle() != first && rounds < 100'000) ++rounds;
  EXPECT_GT(rounds, 10'000U);
  EXPECT_LT(rounds, 100'000U);
}

}  // namespace
}  // namespace softwarp::checker
