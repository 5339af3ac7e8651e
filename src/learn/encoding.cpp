#include "tilefall/match3/encoding.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/text.hpp"

namespace tilefall::match3 {
namespace {

static_assert(std::endian::native == std::endian::little);

// A byte for each column of the board. The same bits as pairs, since SSE2 shifts no single bytes.
using RowBytes [[gnu::vector_size(max_side)]] = std::uint8_t;
using RowPairs [[gnu::vector_size(max_side)]] = std::uint16_t;

// Turns a mask, which is held by columns, into rows of 0 and 1.
class MaskRows {
 public:
  explicit MaskRows(const Mask& mask) {
    RowBytes halves[2];
    std::memcpy(halves, &mask, sizeof halves);
    upper_ = reinterpret_cast<RowPairs>(__builtin_shufflevector(
        halves[0], halves[1], 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30));
    lower_ = reinterpret_cast<RowPairs>(__builtin_shufflevector(
        halves[0], halves[1], 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31));
  }

  // The row must be a constant for this to be two instructions.
  RowPairs operator[](int row) const { return (row < 8 ? upper_ : lower_) >> (row % 8) & 0x0101; }

 private:
  RowPairs upper_;
  RowPairs lower_;
};

// Lays planes end to end. Each row is stored at full width and the next overwrites the excess,
// hence a buffer of its own, with room to spare.
template <std::size_t Planes>
class PlaneWriter {
 public:
  // A plane that counts, for each cell, the masks that hold it.
  template <class... Masks>
  void add(int rows, int cols, const Masks&... masks) {
    add_rows(rows, cols, MaskRows(masks)...);
  }

  void copy_to(void* out) const { std::memcpy(out, bytes_, size_); }

 private:
  template <class... Rows>
  void add_rows(int rows, int cols, Rows... layers) {
    std::uint8_t* out = bytes_ + size_;
    size_ += rows * cols;
#pragma GCC unroll 16
    for (int row = 0; row < max_side; ++row, out += cols) {
      if (row == rows) break;
      const RowPairs sum = (layers[row] + ...);
      std::memcpy(out, &sum, sizeof sum);
    }
  }

  std::uint8_t bytes_[Planes * max_side * max_side];
  std::size_t size_ = 0;
};

int place_among_shares(const Goal& goal) {
  const std::string wanted = goal.type == GoalType::collect ? concat("collect_", goal.color)
                                                            : std::string(name(goal.type));
  return static_cast<int>(std::find(observed_shares.begin(), observed_shares.end(), wanted) -
                          observed_shares.begin());
}

}  // namespace

Encoding::Encoding(const Level& level)
    : rows_(level.rows()), cols_(level.cols()), moves_(level.moves()) {
  const Game start(level);
  for (int goal = 0; goal < start.goal_count(); ++goal) {
    needed_[goal] = static_cast<double>(std::max<std::int64_t>(start.remaining(goal), 1));
    places_[goal] = place_among_shares(level.goals()[goal]);
  }
}

Swap Encoding::swap_of(std::int64_t action) const {
  if (action < 0 || action >= action_count()) {
    fail("there is no action ", action, "; they run from 0 to ", action_count() - 1);
  }
  const bool sideways = action < sideways_count();
  const int index = static_cast<int>(sideways ? action : action - sideways_count());
  const int width = sideways ? cols_ - 1 : cols_;
  const Position from{index / width, index % width};
  return {from, {from.row + (sideways ? 0 : 1), from.col + (sideways ? 1 : 0)}};
}

int Encoding::action_of(Swap swap) const {
  const auto [first, second] = std::minmax(swap.from, swap.to);
  if (first.row >= 0 && first.col >= 0 && second.row < rows_ && second.col < cols_) {
    if (first.row == second.row && first.col == second.col - 1) {
      return first.row * (cols_ - 1) + first.col;
    }
    if (first.col == second.col && first.row == second.row - 1) {
      return sideways_count() + first.row * cols_ + first.col;
    }
  }
  fail("a swap is between two cells side by side on the board");
}

void Encoding::observe(const Game& game, const Observations& out, std::size_t index) const {
  write_board(game, out.board + index * board_size());
  write_remaining(game, out.remaining + index * observed_shares.size());
  write_action_mask(game, out.action_mask + index * action_count());
}

void Encoding::write_action_mask(const Game& game, bool* out) const {
  PlaneWriter<2> planes;
  planes.add(rows_, cols_ - 1, game.legal_swaps().right);
  planes.add(rows_ - 1, cols_, game.legal_swaps().down);
  planes.copy_to(out);
}

double Encoding::progress(const Game& game) const {
  double left = 0;
  for (int goal = 0; goal < game.goal_count(); ++goal) left += share_left(game, goal);
  return 1 - left / game.goal_count();
}

double Encoding::share_left(const Game& game, int goal) const {
  // A refill can leave more tiles to clear than there were at first.
  return std::min(static_cast<double>(game.remaining(goal)) / needed_[goal], 1.0);
}

void Encoding::write_board(const Game& game, std::uint8_t* out) const {
  PlaneWriter<observed_planes.size()> planes;
  const auto add = [&](const auto&... masks) { planes.add(rows_, cols_, masks...); };
  for (int color = 1; color <= max_colors; ++color) {
    add(color <= game.colors() ? game.tiles_of_color(color) : Mask{});
  }
  for (const Kind kind : {Kind::row_stripe, Kind::column_stripe, Kind::bomb, Kind::fish,
                          Kind::rainbow, Kind::ingredient}) {
    add(game.tiles(kind));
  }
  add(~game.cells());
  static_assert(max_jelly == 2 && max_crate == 5);
  add(game.jelly(1), game.jelly(2));
  if (const Mask crates = game.crates(); crates.any()) {
    add(crates, game.crates(2), game.crates(3), game.crates(4), game.crates(5));
  } else {
    add(crates);
  }
  add(game.locks());
  add(game.chocolate());
  planes.copy_to(out);
}

void Encoding::write_remaining(const Game& game, float* out) const {
  std::fill_n(out, observed_shares.size(), 0.0F);
  // By the level's budget, since the game that a bot imagines has moves without limit.
  out[0] = static_cast<float>(std::max(moves_ - game.moves_played(), 0)) / moves_;
  for (int goal = 0; goal < game.goal_count(); ++goal) {
    out[places_[goal]] = static_cast<float>(share_left(game, goal));
  }
}

}  // namespace tilefall::match3
