// Crane, written to be obviously right.
#pragma once

#include <span>

#include "tilefall/crane.hpp"

namespace tilefall::test {

// Makes one move, and returns the row that it took a doll from, or -1.
inline int model_crane_move(crane::Result& state, int move) {
  for (int row = 0; row < state.board.rows(); ++row) {
    const Cell doll = state.board(row, move - 1);
    if (doll == 0) continue;
    state.board(row, move - 1) = 0;
    if (!state.basket.empty() && state.basket.back() == doll) {
      state.basket.pop_back();
      state.burst += 2;
    } else {
      state.basket.push_back(doll);
    }
    return row;
  }
  return -1;
}

inline crane::Result model_crane(const Grid& board, std::span<const int> moves) {
  crane::Result state{.board = board};
  for (const int move : moves) model_crane_move(state, move);
  return state;
}

}  // namespace tilefall::test
