// Seeded boards for tests and benchmarks.
#pragma once

#include <algorithm>
#include <vector>

#include "tilefall/grid.hpp"
#include "tilefall/random.hpp"

namespace tilefall::test {

// `kinds` different values from 1 to `largest`.
inline std::vector<Cell> random_values(Random& random, int kinds, Cell largest) {
  std::vector<Cell> values;
  while (static_cast<int>(values.size()) < kinds) {
    const Cell value = random.between(1, largest);
    if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
  }
  return values;
}

inline Grid random_board(Random& random, int rows, int cols, const std::vector<Cell>& values,
                         double empty_share = 0) {
  Grid board(rows, cols);
  for (Cell& cell : board.cells()) {
    const Cell value = values[random.below(static_cast<std::uint32_t>(values.size()))];
    cell = empty_share > 0 && random.chance(empty_share) ? 0 : value;
  }
  return board;
}

inline std::vector<int> random_moves(Random& random, int count, int cols) {
  std::vector<int> moves(count);
  for (int& move : moves) move = random.between(1, cols);
  return moves;
}

// A board of 3n rows on which column `col` clears one triple a round, n times, and nothing else
// happens: each triple is split around the one that goes before it.
inline Grid one_column_cascade(int rows, int cols, int col) {
  Grid board(rows, cols);
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < cols; ++c) board(r, c) = 1 + (r + 2 * c) % 4;
  }
  const int triples = rows / 3;
  for (int i = 0; i < triples; ++i) {
    board(i, col) = board(rows - 1 - 2 * i, col) = board(rows - 2 - 2 * i, col) = 5 + i % 3;
  }
  return board;
}

}  // namespace tilefall::test
