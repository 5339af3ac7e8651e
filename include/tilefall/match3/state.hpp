// What a `Game` is made of. It is here so that a game can be a plain value; use it through `Game`.
#pragma once

#include <array>
#include <cstdint>

#include "tilefall/match3/level.hpp"
#include "tilefall/match3/mask.hpp"
#include "tilefall/random.hpp"

namespace tilefall::match3 {

enum class Status : std::uint8_t { playing, won, lost };

// What one move did, or all the moves of a game.
struct Counts {
  std::int64_t moves = 0;  // 0 for a swap that was refused
  std::int64_t rounds = 0;
  std::int64_t cleared = 0;  // tiles
  std::int64_t score = 0;
  std::int64_t specials_made = 0;  // by matches
  std::int64_t shuffles = 0;       // of a board with no legal swap
  std::int64_t redeals = 0;        // of a cascade that would not end

  explicit operator bool() const { return moves != 0; }

  Counts& operator+=(const Counts& more) {
    moves += more.moves;
    rounds += more.rounds;
    cleared += more.cleared;
    score += more.score;
    specials_made += more.specials_made;
    shuffles += more.shuffles;
    redeals += more.redeals;
    return *this;
  }

  friend bool operator==(const Counts&, const Counts&) = default;
};

// One of each type, and `collect` once a colour.
inline constexpr int max_goals = 5 + max_colors;

namespace detail {

// The board as bit-planes. A number in a cell takes one plane a binary digit, lowest first, and
// every plane of a tile is 0 where there is no tile.
struct Planes {
  Mask tiles;
  std::array<Mask, 3> color;  // the colour less 1
  std::array<Mask, 3> kind;
  std::array<Mask, 2> jelly;  // at least one layer; two layers
  std::array<Mask, 3> crate;
  Mask locks;
  Mask chocolate;
  Mask cells;  // all but the holes

  friend bool operator==(const Planes&, const Planes&) = default;
};

// What the goals still lack, never below 0. The others can be read off the board.
struct Wanted {
  std::int64_t points = 0;
  std::array<std::int32_t, max_colors> tiles{};
  std::int32_t ingredients = 0;

  friend bool operator==(const Wanted&, const Wanted&) = default;
};

// The part of a level that a move needs.
struct Rules {
  std::array<std::uint16_t, max_colors> weights{};
  // A 15-bit draw gives the colour whose index is the number of these that it exceeds.
  std::array<std::int16_t, max_colors - 1> thresholds{};
  std::uint16_t supply_columns = 0;
  std::int32_t supply_at_once = 0;
  std::int32_t supply_every = 0;
  std::int32_t moves = 0;
  std::array<GoalType, max_goals> goal_types{};
  std::array<std::uint8_t, max_goals> goal_colors{};
  std::uint8_t goal_count = 0;
  std::uint8_t goal_set = 0;   // one bit a GoalType
  std::uint8_t collected = 0;  // one bit for each colour that a goal collects
  std::uint8_t rows = 0;
  std::uint8_t cols = 0;
  std::uint8_t colors = 0;
  Specials specials;
  bool refill = false;
  bool bare = false;  // a full rectangle that only ever holds plain tiles

  constexpr bool has_goal(GoalType type) const {
    return (goal_set >> static_cast<int>(type) & 1) != 0;
  }

  friend bool operator==(const Rules&, const Rules&) = default;
};

struct State {
  Planes planes;
  Swaps legal;
  Random random;
  Random as_seeded;
  Counts counts;
  Wanted wanted;
  std::int32_t supply_left = 0;
  std::int32_t supply_wait = 0;  // moves until the next ingredient may enter
  Rules rules;
  Status status = Status::playing;

  friend bool operator==(const State&, const State&) = default;
};

}  // namespace detail
}  // namespace tilefall::match3
