// The whole rule set on a plain array, written to be obviously right. It shares no code with the
// engine, and draws on chance in the same order, so the two must agree move by move.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "support/match3_model_board.hpp"
#include "support/match3_model_round.hpp"
#include "support/match3_model_world.hpp"
#include "tilefall/match3/game.hpp"

namespace tilefall::match3::model {

class Game {
 public:
  // The spec must be valid, and outlive the game.
  explicit Game(const LevelSpec& spec, std::uint64_t seed = 0)
      : world_{&spec, spec.board, Random(seed)} {
    Board& board = world_.board;
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) {
        Square& square = board(row, col);
        if (square.hole || square.crate > 0 || square.chocolate) square.tile = no_tile;
      }
    }
    world_.fall();
    world_.before_start = false;
    const auto loose = cells_where(board, [&](Position at) {
      return has_color(board[at].tile.kind) &&
             (board[at].tile.color == 0 || in_match(board, at, fish()));
    });
    if (loose.empty()) {
      revive(counts_);
    } else {
      dealt_ = world_.deal(board, loose, world_.weights());
    }
  }

  // False if this seed's tries all failed, where the engine falls back on a deal that it stored.
  bool dealt() const { return dealt_; }
  const Board& board() const { return world_.board; }
  Status status() const { return status_; }
  bool over() const { return status_ != Status::playing; }
  const Counts& counts() const { return counts_; }
  std::int64_t remaining(int goal) const {
    return world_.remaining(spec().goals[goal], counts_.score);
  }
  std::vector<Swap> legal_swaps() const {
    return over() ? std::vector<Swap>{} : model::legal_swaps(board(), fish());
  }

  // The swap must be legal.
  Counts swap(Swap swap) {
    const auto chocolate = cells_with_chocolate();
    const int supplied = world_.ingredients_supplied;
    world_.ingredient_due = ingredient_due();
    Counts move{.moves = 1};
    bool still = cascade(swap, move);
    if (!still) {
      ++move.redeals;
      still = world_.redeal();
    }
    if (world_.ingredients_supplied > supplied) last_supply_ = counts_.moves;

    const auto met = [&](const Goal& goal) {
      return world_.remaining(goal, counts_.score + move.score) == 0;
    };
    if (std::all_of(spec().goals.begin(), spec().goals.end(), met)) {
      status_ = Status::won;
    } else {
      if (still && cells_with_chocolate() == chocolate) spread(chocolate);
      if (!still || counts_.moves + 1 == spec().moves) status_ = Status::lost;
      if (!over()) revive(move);
    }
    counts_ += move;
    return move;
  }

 private:
  const LevelSpec& spec() const { return *world_.spec; }
  bool fish() const { return spec().specials.fish; }

  std::vector<Position> cells_with_chocolate() const {
    return cells_where(board(), [&](Position at) { return board()[at].chocolate; });
  }

  bool ingredient_due() const {
    const Supply& supply = spec().supply;
    const auto on_board = cells_where(
        board(), [&](Position at) { return board()[at].tile.kind == Kind::ingredient; });
    return world_.ingredients_supplied < supply.count && std::ssize(on_board) < supply.at_once &&
           (!last_supply_ || counts_.moves - *last_supply_ >= supply.every);
  }

  bool cascade(Swap swap, Counts& move) {
    Board& board = world_.board;
    std::swap(board[swap.from].tile, board[swap.to].tile);
    for (Fuses fuses; move.rounds < max_rounds;) {
      ++move.rounds;
      fuses =
          Round(world_, move, move.rounds == 1 ? std::optional(swap) : std::nullopt, fuses).planted;
      world_.fall();
      for (const Position at :
           cells_where(board, [&](Position p) { return color_at(board, p) < 0; })) {
        fuses.emplace(at, -std::exchange(board[at].tile.color, 0));
      }
      if (fuses.empty() && matched_cells(board, fish()).empty()) return true;
    }
    return false;
  }

  void spread(const std::vector<Position>& chocolate) {
    const auto exposed = cells_where(board(), [&](Position at) {
      const auto sides = sides_of(at);
      return is_plain_movable(board()[at]) &&
             std::find_first_of(sides.begin(), sides.end(), chocolate.begin(), chocolate.end()) !=
                 sides.end();
    });
    if (exposed.empty()) return;
    Square& victim = world_.board[world_.choose(exposed)];
    victim.tile = no_tile;
    victim.chocolate = true;
  }

  void revive(Counts& counts) {
    if (!legal_swaps().empty()) return;
    if (world_.shuffle()) {
      ++counts.shuffles;
    } else {
      status_ = Status::lost;
    }
  }

  World world_;
  Counts counts_;
  Status status_ = Status::playing;
  std::optional<std::int64_t> last_supply_;  // the move in which an ingredient last entered
  bool dealt_ = true;
};

}  // namespace tilefall::match3::model
