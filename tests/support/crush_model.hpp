// Crush, written to be obviously right.
#pragma once

#include <vector>

#include "tilefall/crush.hpp"

namespace tilefall::test {

// How many cells in a line from (row, col), not counting it, hold the same tile; at most `limit`.
inline int equal_cells_from(const Grid& board, int row, int col, int down, int right, int limit) {
  int count = 0;
  for (int r = row + down, c = col + right; count < limit; r += down, c += right, ++count) {
    const bool inside = r >= 0 && r < board.rows() && c >= 0 && c < board.cols();
    if (!inside || board(r, c) != board(row, col)) break;
  }
  return count;
}

inline std::vector<Position> cells_in_runs(const Grid& board, crush::Options options) {
  std::vector<Position> cells;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      if (board(row, col) == 0) continue;
      const auto in_run = [&](int down, int right) {
        return 1 + equal_cells_from(board, row, col, down, right, options.min_run) +
                   equal_cells_from(board, row, col, -down, -right, options.min_run) >=
               options.min_run;
      };
      if ((options.lines != crush::Lines::columns && in_run(0, 1)) ||
          (options.lines != crush::Lines::rows && in_run(1, 0))) {
        cells.push_back({row, col});
      }
    }
  }
  return cells;
}

inline Grid fallen(const Grid& board) {
  Grid result(board.rows(), board.cols());
  for (int col = 0; col < board.cols(); ++col) {
    int floor = board.rows();
    for (int row = board.rows() - 1; row >= 0; --row) {
      if (board(row, col) != 0) result(--floor, col) = board(row, col);
    }
  }
  return result;
}

struct CrushPass {
  std::vector<Position> removed;
  Grid after;

  friend bool operator==(const CrushPass&, const CrushPass&) = default;
};

inline crush::Summary model_crush(Grid& board, crush::Options options = {},
                                  std::vector<CrushPass>* passes = nullptr) {
  crush::Summary summary;
  while (true) {
    const std::vector<Position> removed = cells_in_runs(board, options);
    Grid next = board;
    for (const Position cell : removed) next(cell.row, cell.col) = 0;
    next = fallen(next);
    if (next == board) return summary;
    board = next;
    summary.rounds += removed.empty() ? 0 : 1;
    summary.crushed += static_cast<std::int64_t>(removed.size());
    if (passes != nullptr) passes->push_back({removed, board});
  }
}

}  // namespace tilefall::test
