// Match-3: Crush with swaps, refill, specials, blockers and goals. A swap that makes a match starts
// a cascade of rounds; in each, matches clear, blasts fire, and tiles fall and refill. A level, a
// seed and a list of swaps give the same game everywhere. docs/match3.md has the rules in full.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "tilefall/grid.hpp"
#include "tilefall/match3/board.hpp"
#include "tilefall/match3/events.hpp"
#include "tilefall/match3/level.hpp"
#include "tilefall/match3/mask.hpp"
#include "tilefall/match3/state.hpp"
#include "tilefall/random.hpp"

namespace tilefall::match3 {

// A move that is still cascading after this many rounds has its plain tiles dealt again.
inline constexpr int max_rounds = 256;

// As the enumerator is spelled.
std::string_view name(Status status);

// A game in progress. It is trivially copyable and points to nothing, not even its level: a copy
// is an undo point or a branch of a search, and a move allocates nothing.
class Game {
 public:
  // Deals the level. This cannot fail, since a `Level` has been dealt once already.
  explicit Game(const Level& level, std::uint64_t seed = 0);

  // Plays a move to its end. A swap that is not legal changes nothing, and its result is false.
  Counts swap(Swap swap);
  // The same, telling `listener` what happens. The game changes only once the last event is told,
  // so it stays as it was if the listener throws.
  Counts swap(Swap swap, const Listener& listener);

  // Empty exactly when the game is over.
  const Swaps& legal_swaps() const { return state_.legal; }
  bool is_legal(Swap swap) const { return state_.legal.has(swap); }
  // Each legal swap is as likely as any other. Throws if the game is over.
  Swap random_swap(Random& random) const { return state_.legal.pick(random); }
  // Whether the reverse of `swap` may end differently, as it can between two specials.
  bool direction_matters(Swap swap) const;
  // The swap that does most with the tiles in sight. Nothing if the game is over.
  std::optional<Swap> hint() const;

  Status status() const { return state_.status; }
  bool over() const { return status() != Status::playing; }
  std::int64_t score() const { return state_.counts.score; }
  int moves_played() const { return static_cast<int>(state_.counts.moves); }
  int moves_left() const { return state_.rules.moves - moves_played(); }
  const Counts& counts() const { return state_.counts; }

  // Goals are numbered as in the level.
  int goal_count() const { return state_.rules.goal_count; }
  // What a goal still lacks: points, tiles, ingredients, or layers of jelly or crate. 0 when met.
  std::int64_t remaining(int goal) const;
  // The ingredients that have yet to enter.
  int supply_left() const { return state_.supply_left; }

  int rows() const { return state_.rules.rows; }
  int cols() const { return state_.rules.cols; }
  int colors() const { return state_.rules.colors; }
  // Throws for a position off the board.
  Square at(Position position) const;
  Board board() const;
  // Each tile's colour, and 0 where there is none.
  Grid color_grid() const;

  // The board as sets of cells.
  const Mask& cells() const { return state_.planes.cells; }  // all but the holes
  const Mask& tiles() const { return state_.planes.tiles; }  // of every kind
  Mask tiles(Kind kind) const;                               // `none` gives the cells without one
  Mask tiles_of_color(int color) const;
  Mask specials() const;
  Mask jelly(int at_least = 1) const;
  Mask crates(int at_least = 1) const;
  const Mask& locks() const { return state_.planes.locks; }
  const Mask& chocolate() const { return state_.planes.chocolate; }

  // Replaces all chance to come, so that a bot can look ahead on a copy without seeing the future.
  void reseed(std::uint64_t seed) { state_.random = state_.as_seeded = Random(seed); }
  // Turns the refill off for good: on a copy, a move then shows only what is certain to happen.
  void stop_refill() { state_.rules.refill = false; }
  // Whether chance has been drawn on, the deal included, since the game began or was reseeded.
  bool used_chance() const { return state_.random != state_.as_seeded; }

  // For search. Two games of one level are in the same position if they agree on the board, what
  // the goals lack and the chance to come, however many moves or points it took to get there.
  bool same_position(const Game& other) const;
  // Equal for games in the same position, and on every platform.
  std::uint64_t position_hash() const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  friend class Encoding;

  detail::State state_;
};

// One number that sums up seeded random play on these levels, whatever their move budgets. Two
// builds that agree on it play alike.
std::uint64_t signature(std::span<const Level> levels);

}  // namespace tilefall::match3
