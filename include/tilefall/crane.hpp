// Crane (Programmers 64061). Each move names a column, counted from 1. The crane takes that
// column's topmost doll, if it has one, and drops it in the basket, where equal neighbours burst.
// Every call throws for a negative cell or a move outside the board, and none changes the board.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tilefall/grid.hpp"

namespace tilefall::crane {

// The judge's answer: the number of dolls that burst.
std::int64_t count_burst(ConstGridView board, std::span<const int> moves);

struct Result {
  std::int64_t burst = 0;
  std::vector<Cell> basket;  // bottom first
  Grid board;                // without the dolls that were taken

  friend bool operator==(const Result&, const Result&) = default;
};

Result play(ConstGridView board, std::span<const int> moves);

// One move. Its views show the state after it, and last only for the call that receives it.
struct Step {
  int column = 0;  // from 1, as in the move
  int row = -1;    // where the doll was; -1 if the column was empty
  Cell doll = 0;   // 0 if the column was empty
  bool burst = false;
  std::span<const Cell> basket;
  ConstGridView board;
};

// `play`, showing each move as it happens.
Result trace(ConstGridView board, std::span<const int> moves,
             const std::function<void(const Step&)>& on_step);

}  // namespace tilefall::crane
