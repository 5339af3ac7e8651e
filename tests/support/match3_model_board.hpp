// The plain model's view of a board: runs, groups and legal swaps, found one cell at a time.
#pragma once

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "tilefall/match3/board.hpp"

namespace tilefall::match3::model {

using Cells = std::set<Position>;

inline bool is_cell(const Board& board, Position at) {
  return at.row >= 0 && at.row < board.rows() && at.col >= 0 && at.col < board.cols() &&
         !board[at].hole;
}

inline bool has_tile(const Square& square) { return square.tile.kind != Kind::none; }
inline bool is_movable(const Square& square) { return has_tile(square) && !square.locked; }
inline bool is_plain_movable(const Square& square) {
  return square.tile.kind == Kind::plain && !square.locked;
}
inline bool is_blocker(const Square& square) {
  return square.crate > 0 || square.chocolate || square.locked;
}
inline bool is_empty(const Square& square) { return !has_tile(square) && !is_blocker(square); }

inline int color_at(const Board& board, Position at) {
  return is_cell(board, at) ? board[at].tile.color : 0;
}

inline std::vector<Position> sides_of(Position at) {
  return {{at.row - 1, at.col}, {at.row, at.col - 1}, {at.row, at.col + 1}, {at.row + 1, at.col}};
}

// The cells that pass `test`, column by column and each from the top.
template <class Test>
std::vector<Position> cells_where(const Board& board, Test test) {
  std::vector<Position> cells;
  for (int col = 0; col < board.cols(); ++col) {
    for (int row = 0; row < board.rows(); ++row) {
      if (!board(row, col).hole && test(Position{row, col})) cells.push_back({row, col});
    }
  }
  return cells;
}

// How many tiles of the colour at `from` follow it in one direction.
inline int streak(const Board& board, Position from, int rows, int cols) {
  const int color = color_at(board, from);
  int length = 0;
  while (color_at(board, {from.row + (length + 1) * rows, from.col + (length + 1) * cols}) ==
         color) {
    ++length;
  }
  return length;
}

inline bool is_square(const Board& board, int row, int col) {
  const int color = color_at(board, {row, col});
  return color != 0 && color_at(board, {row + 1, col}) == color &&
         color_at(board, {row, col + 1}) == color && color_at(board, {row + 1, col + 1}) == color;
}

inline bool in_match(const Board& board, Position at, bool fish) {
  if (color_at(board, at) == 0) return false;
  const auto [row, col] = at;
  return streak(board, at, 0, -1) + streak(board, at, 0, 1) >= 2 ||
         streak(board, at, -1, 0) + streak(board, at, 1, 0) >= 2 ||
         (fish && (is_square(board, row, col) || is_square(board, row - 1, col) ||
                   is_square(board, row, col - 1) || is_square(board, row - 1, col - 1)));
}

inline std::vector<Position> matched_cells(const Board& board, bool fish) {
  return cells_where(board, [&](Position at) { return in_match(board, at, fish); });
}

struct Group {
  Cells cells;
  Cells in_rows;
  Cells in_columns;
  int longest_row = 0;
  int longest_column = 0;
  bool square = false;

  bool touches(const Group& other) const {
    return std::any_of(cells.begin(), cells.end(),
                       [&](Position at) { return other.cells.contains(at); });
  }

  void absorb(Group other) {
    cells.merge(other.cells);
    in_rows.merge(other.in_rows);
    in_columns.merge(other.in_columns);
    longest_row = std::max(longest_row, other.longest_row);
    longest_column = std::max(longest_column, other.longest_column);
    square = square || other.square;
  }
};

inline std::vector<Group> find_groups(const Board& board, bool fish) {
  std::vector<Group> groups;
  const auto add = [&](Group shape) {
    for (auto other = groups.begin(); other != groups.end();) {
      if (shape.touches(*other)) {
        shape.absorb(*other);
        other = groups.erase(other);
      } else {
        ++other;
      }
    }
    groups.push_back(shape);
  };
  const auto line = [](Position from, int length, int rows, int cols) {
    Cells cells;
    for (int i = 0; i < length; ++i) cells.insert({from.row + i * rows, from.col + i * cols});
    return cells;
  };
  for (const Position at : matched_cells(board, fish)) {
    const auto [row, col] = at;
    if (const int length = 1 + streak(board, at, 0, 1); length >= 3) {
      const Cells run = line(at, length, 0, 1);
      add({.cells = run, .in_rows = run, .longest_row = length});
    }
    if (const int length = 1 + streak(board, at, 1, 0); length >= 3) {
      const Cells run = line(at, length, 1, 0);
      add({.cells = run, .in_columns = run, .longest_column = length});
    }
    if (fish && is_square(board, row, col)) {
      add({.cells = {at, {row + 1, col}, {row, col + 1}, {row + 1, col + 1}}, .square = true});
    }
  }
  return groups;
}

// Tries the swap, and puts the tiles back.
inline bool is_legal(Board& board, Swap swap, bool fish) {
  for (const Position at : {swap.from, swap.to}) {
    if (!is_cell(board, at) || !is_movable(board[at])) return false;
  }
  Tile& one = board[swap.from].tile;
  Tile& other = board[swap.to].tile;
  if (is_special(one.kind) && is_special(other.kind)) return true;
  if (one.kind == Kind::rainbow && other.color != 0) return true;
  if (other.kind == Kind::rainbow && one.color != 0) return true;
  std::swap(one, other);
  const bool matches = in_match(board, swap.from, fish) || in_match(board, swap.to, fish);
  std::swap(one, other);
  return matches;
}

// In the engine's order.
inline std::vector<Swap> legal_swaps(Board board, bool fish) {
  std::vector<Swap> swaps;
  for (const int down : {0, 1}) {
    for (int col = 0; col < board.cols(); ++col) {
      for (int row = 0; row < board.rows(); ++row) {
        const Swap swap{{row, col}, {row + down, col + 1 - down}};
        if (is_legal(board, swap, fish)) swaps.push_back(swap);
      }
    }
  }
  return swaps;
}

}  // namespace tilefall::match3::model
