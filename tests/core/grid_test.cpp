#include "tilefall/grid.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "support/errors.hpp"

namespace tilefall {
namespace {

TEST(Grid, ConvertsToAndFromTheJudgesShape) {
  const std::vector<std::vector<int>> rows{{1, 2, 3}, {4, 5, 6}};
  const Grid grid(rows);
  EXPECT_EQ(grid, (Grid{{1, 2, 3}, {4, 5, 6}}));
  EXPECT_EQ(grid(1, 0), 4);
  EXPECT_EQ(grid.to_rows(), rows);
}

TEST(Grid, BracesAlwaysMeanRows) {
  EXPECT_EQ((Grid{{3}, {4}}).to_rows(), (std::vector<std::vector<int>>{{3}, {4}}));
  EXPECT_EQ((Grid{{3, 4}}).to_rows(), (std::vector<std::vector<int>>{{3, 4}}));
}

TEST(Grid, PrintsAsTheJudgesDo) {
  std::ostringstream out;
  out << Grid{{1, 20}, {0, 4}};
  EXPECT_EQ(out.str(), "[[1,20],[0,4]]");
}

TEST(Grid, RefusesBadShapesByName) {
  EXPECT_ERROR((Grid{{1, 2}, {3}}), "row 1 has 1 cell, but row 0 has 2");
  EXPECT_ERROR(Grid(0, 3), "no cells");
  EXPECT_ERROR(Grid(100'001, 1), "100,000 rows or columns");
  EXPECT_ERROR(Grid(100'000, 100'000), "100,000,000 cells");
  EXPECT_ERROR(Grid(2, 2, {1, 2, 3}), "3 cells cannot make a board of 2x2");
  EXPECT_ERROR(GridView(nullptr, (std::int64_t{1} << 32) + 1, 1), "100,000 rows or columns");
}

}  // namespace
}  // namespace tilefall
