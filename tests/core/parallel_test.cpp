#include "core/parallel.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "support/errors.hpp"

namespace tilefall {
namespace {

TEST(ParallelThreads, CallsEveryIndexOnce) {
  for (const int count : {0, 1, 1000}) {
    std::vector<int> calls(count);
    parallel_for(count, 4, [&](std::int64_t index) { ++calls[index]; });
    EXPECT_EQ(calls, std::vector<int>(count, 1));
  }
}

TEST(ParallelThreads, AnErrorEndsTheWorkAndReachesTheCaller) {
  const auto work = [](std::int64_t index) {
    if (index == 5) throw Error("five");
  };
  EXPECT_ERROR(parallel_for(std::int64_t{1} << 60, 4, work), "five");
}

}  // namespace
}  // namespace tilefall
