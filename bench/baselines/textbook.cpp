#include "baselines/textbook.hpp"

#include <cstdlib>
#include <vector>

namespace tilefall::bench {

int textbook_crush(int* cells, int rows, int cols) {
  for (int rounds = 0;; ++rounds) {
    bool marked = false;
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        int* const cell = cells + row * cols + col;
        const int tile = std::abs(*cell);
        if (tile == 0) continue;
        if (col + 2 < cols && std::abs(cell[1]) == tile && std::abs(cell[2]) == tile) {
          cell[0] = cell[1] = cell[2] = -tile;
          marked = true;
        }
        if (row + 2 < rows && std::abs(cell[cols]) == tile && std::abs(cell[2 * cols]) == tile) {
          cell[0] = cell[cols] = cell[2 * cols] = -tile;
          marked = true;
        }
      }
    }
    if (!marked) return rounds;
    for (int col = 0; col < cols; ++col) {
      int floor = rows - 1;
      for (int row = rows - 1; row >= 0; --row) {
        const int tile = cells[row * cols + col];
        if (tile > 0) cells[floor-- * cols + col] = tile;
      }
      for (; floor >= 0; --floor) cells[floor * cols + col] = 0;
    }
  }
}

int textbook_crane(const int* cells, int rows, int cols, std::span<const int> moves) {
  std::vector<int> top(cols);
  for (int col = 0; col < cols; ++col) {
    while (top[col] < rows && cells[top[col] * cols + col] == 0) ++top[col];
  }
  std::vector<int> basket;
  int burst = 0;
  for (const int move : moves) {
    const int col = move - 1;
    if (top[col] == rows) continue;
    const int doll = cells[top[col]++ * cols + col];
    if (!basket.empty() && basket.back() == doll) {
      basket.pop_back();
      burst += 2;
    } else {
      basket.push_back(doll);
    }
  }
  return burst;
}

}  // namespace tilefall::bench
