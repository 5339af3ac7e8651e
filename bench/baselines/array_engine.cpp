#include "baselines/array_engine.hpp"

#include <utility>

#include "race.hpp"
#include "tilefall/random.hpp"

namespace tilefall::bench {
namespace {

class ArrayEngine {
 public:
  ArrayEngine(int rows, int cols, int colors, std::uint64_t seed)
      : rows_(rows), cols_(cols), colors_(colors), random_(seed) {}

  void deal() {
    do {
      for (int row = 0; row < rows_; ++row) {
        for (int col = 0; col < cols_; ++col) tiles_[row][col] = 0;
      }
      for (int row = 0; row < rows_; ++row) {
        for (int col = 0; col < cols_; ++col) {
          do {
            tiles_[row][col] = new_tile();
          } while (in_run(row, col));
        }
      }
      list_swaps();
    } while (swap_count_ == 0);
  }

  void random_move(ArrayPlay& totals) {
    const TileSwap swap = swaps_[random_.below(swap_count_)];
    std::swap(*swap.one, *swap.other);
    while (const int cleared = clear_runs()) {
      ++totals.rounds;
      totals.cleared += cleared;
      fall_and_refill();
    }
    ++totals.moves;
    list_swaps();
    if (swap_count_ == 0) deal();
  }

 private:
  static constexpr int side = 16;

  struct TileSwap {
    std::uint8_t* one;
    std::uint8_t* other;
  };

  std::uint8_t new_tile() { return static_cast<std::uint8_t>(1 + random_.below(colors_)); }

  bool in_run(int row, int col) const {
    const int tile = tiles_[row][col];
    int length = 1;
    for (int c = col - 1; c >= 0 && tiles_[row][c] == tile; --c) ++length;
    for (int c = col + 1; c < cols_ && tiles_[row][c] == tile; ++c) ++length;
    if (length >= 3) return true;
    length = 1;
    for (int r = row - 1; r >= 0 && tiles_[r][col] == tile; --r) ++length;
    for (int r = row + 1; r < rows_ && tiles_[r][col] == tile; ++r) ++length;
    return length >= 3;
  }

  void try_swap(int row, int col, int other_row, int other_col) {
    std::uint8_t& one = tiles_[row][col];
    std::uint8_t& other = tiles_[other_row][other_col];
    std::swap(one, other);
    if (in_run(row, col) || in_run(other_row, other_col)) swaps_[swap_count_++] = {&one, &other};
    std::swap(one, other);
  }

  void list_swaps() {
    swap_count_ = 0;
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col) {
        if (col + 1 < cols_) try_swap(row, col, row, col + 1);
        if (row + 1 < rows_) try_swap(row, col, row + 1, col);
      }
    }
  }

  int clear_runs() {
    bool marked[side][side] = {};
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col) {
        const int tile = tiles_[row][col];
        if (col + 2 < cols_ && tiles_[row][col + 1] == tile && tiles_[row][col + 2] == tile) {
          marked[row][col] = marked[row][col + 1] = marked[row][col + 2] = true;
        }
        if (row + 2 < rows_ && tiles_[row + 1][col] == tile && tiles_[row + 2][col] == tile) {
          marked[row][col] = marked[row + 1][col] = marked[row + 2][col] = true;
        }
      }
    }
    int cleared = 0;
    for (int row = 0; row < rows_; ++row) {
      for (int col = 0; col < cols_; ++col) {
        if (!marked[row][col]) continue;
        tiles_[row][col] = 0;
        ++cleared;
      }
    }
    return cleared;
  }

  void fall_and_refill() {
    for (int col = 0; col < cols_; ++col) {
      int free_row = rows_ - 1;
      for (int row = rows_ - 1; row >= 0; --row) {
        if (tiles_[row][col] != 0) tiles_[free_row--][col] = tiles_[row][col];
      }
      for (; free_row >= 0; --free_row) tiles_[free_row][col] = new_tile();
    }
  }

  int rows_;
  int cols_;
  int colors_;
  Random random_;
  std::uint8_t tiles_[side][side] = {};
  TileSwap swaps_[2 * side * side] = {};
  int swap_count_ = 0;
};

}  // namespace

ArrayPlay play_array_engine(int rows, int cols, int colors, int plays, int moves,
                            std::uint64_t seed) {
  ArrayEngine engine(rows, cols, colors, seed);
  ArrayPlay totals;
  for (int play = 0; play < plays; ++play) {
    engine.deal();
    for (int move = 0; move < moves; ++move) engine.random_move(totals);
  }
  return totals;
}

double array_engine_move_seconds(int moves) {
  constexpr int moves_a_play = 30;
  ArrayPlay totals;
  const double time = seconds(
      [&] { totals = play_array_engine(9, 9, 5, moves / moves_a_play + 1, moves_a_play, 1); });
  return time / static_cast<double>(totals.moves);
}

}  // namespace tilefall::bench
