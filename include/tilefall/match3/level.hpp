// A `LevelSpec` is plain data to edit. A `Level` is one that has been checked, and never changes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tilefall/match3/board.hpp"
#include "tilefall/match3/mask.hpp"

namespace tilefall::match3 {

inline constexpr int max_moves = 1'000'000;
inline constexpr int max_weight = 1000;
inline constexpr int points_per_tile = 20;  // times the round's number in its move

enum class GoalType : std::uint8_t { score, collect, jelly, crates, ingredients, clear };

// As the enumerator is spelled, and as a level file does.
std::string_view name(GoalType type);

struct Goal {
  GoalType type = GoalType::score;
  std::int64_t count = 0;  // points, tiles or ingredients; 0 for jelly, crates and clear
  int color = 0;           // for `collect`, else 0

  friend bool operator==(const Goal&, const Goal&) = default;
};

// The specials that matches make. One that a level places works either way.
struct Specials {
  bool stripe = true;
  bool bomb = true;
  bool rainbow = true;
  bool fish = false;  // also makes 2x2 a match

  static constexpr Specials none() { return {false, false, false, false}; }
  constexpr bool any() const { return stripe || bomb || rainbow || fish; }

  friend bool operator==(const Specials&, const Specials&) = default;
};

// Ingredients that enter with the refill, besides those that start on the board.
struct Supply {
  int count = 0;             // in all
  int at_once = 1;           // none enters while this many are on the board
  int every = 1;             // the fewest moves from one to the next
  std::vector<int> columns;  // where they may enter; empty for anywhere

  friend bool operator==(const Supply&, const Supply&) = default;
};

struct LevelSpec {
  std::string name;
  int colors = 5;
  std::vector<int> weights;  // one a colour, from 0 to max_weight; empty for equal weights
  int moves = 20;
  Board board;
  std::vector<Goal> goals;  // at least one, and none twice
  Specials specials;
  bool refill = true;
  Supply supply;

  friend bool operator==(const LevelSpec&, const LevelSpec&) = default;
};

// Cheap to copy, and safe to share between threads.
class Level {
 public:
  // Throws if the level breaks a rule or cannot be dealt. The message starts with the level file's
  // key, as in `"jelly", row 2, column 0: ...`. The keys for what a square holds are "board",
  // "jelly", "crates", "locks", "chocolate", "ingredients" and, for specials, "placed".
  explicit Level(LevelSpec spec);

  const LevelSpec& spec() const;
  const std::string& name() const { return spec().name; }
  int rows() const { return spec().board.rows(); }
  int cols() const { return spec().board.cols(); }
  int colors() const { return spec().colors; }
  int moves() const { return spec().moves; }
  const std::vector<Goal>& goals() const { return spec().goals; }

  // The same level, and for each seed the same game, with another budget.
  Level with_moves(int moves) const;

  // Both of these give the benefit of the doubt, so what they leave out is certain.
  // The cells that a tile may ever be in, once every blocker that can be broken is.
  Mask reachable() const;
  // The cells that a match or a blast may ever touch, and the blockers that one may damage.
  Mask hittable() const;

  friend bool operator==(const Level& left, const Level& right) {
    return left.spec() == right.spec();
  }

 private:
  friend class Game;
  struct Prepared;

  std::shared_ptr<const Prepared> prepared_;
};

}  // namespace tilefall::match3
