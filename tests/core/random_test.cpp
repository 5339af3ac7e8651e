#include "tilefall/random.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>

namespace tilefall {
namespace {

// Worked out apart from this code, from SplitMix64's definition. Stored replays rest on them.
TEST(Random, ItsDrawsNeverChange) {
  Random random(1, 2);
  EXPECT_EQ(random.next(), 15201566595796281265U);
  EXPECT_EQ(random.below(1000), 898U);
}

TEST(Random, ShufflesEvenly) {
  Random random(7);
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 60'000; ++i) {
    std::array items{1, 2, 3};
    random.shuffle(items);
    ++counts[items];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace tilefall
