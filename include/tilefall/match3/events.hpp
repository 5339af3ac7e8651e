// What happens in a move, in order: enough to animate it without knowing a rule. Applying each
// event's change to the board before the move gives the board after it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "tilefall/grid.hpp"
#include "tilefall/match3/board.hpp"
#include "tilefall/match3/mask.hpp"

namespace tilefall::match3 {

// Each comment names the fields that the type uses. Those marked * change the board.
enum class EventType : std::uint8_t {
  swapped,           // * the tiles at `from` and `at` trade places; `tile` is the one now at `at`
  matched,           //   `cells` are one group, of the colour of `tile`
  blast,             //   the special `tile` at `from` hits `cells`, centred on `at`
  cleared,           // * `tile` leaves `at`
  special_made,      // * `at` now holds `tile`: from a match, a rainbow, or a bomb's first blast
  layer_lost,        // * `layer` at `at` is down to `value` layers
  fell,              // * `tile` moves straight down from `from` to `at`
  slid,              // * `tile` moves diagonally from `from` to `at`
  spawned,           // * the new `tile` lands on `at`; `from` is its place in line above the column
  collected,         // * the ingredient `tile` leaves the board at `at`
  chocolate_spread,  // * chocolate from `from` replaces `tile` at `at`
  shuffled,          //   `cells` are shuffled, since no swap was legal; `dealt` events follow
  redealt,           //   `cells` get new colours, to end an endless cascade; `dealt` events follow
  dealt,             // * `at` now holds `tile`
  scored,            //   the round earned `value` points
  goal_progress,     //   the level's goal number `goal` now lacks `value`
};

enum class Layer : std::uint8_t { jelly, crate, lock, chocolate };

// As the enumerators are spelled.
std::string_view name(EventType type);
std::string_view name(Layer layer);

struct Event {
  EventType type = EventType::swapped;
  int round = 0;  // from 1; 0 for the swap itself
  int beat = 0;   // counts up from 0 through the move; events of one beat can be shown together
  Position from;  // equal to `at` where nothing moves
  Position at;
  Tile tile = no_tile;
  Mask cells;
  Layer layer = Layer::jelly;
  int goal = 0;
  std::int64_t value = 0;

  friend bool operator==(const Event&, const Event&) = default;
};

using Listener = std::function<void(const Event&)>;

// Makes the event's change, if it has one, to a front end's own copy of the board.
void apply(const Event& event, Board& board);

}  // namespace tilefall::match3
