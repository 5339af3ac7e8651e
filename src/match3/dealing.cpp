#include "match3/dealing.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "core/dispatch.hpp"
#include "match3/engine.hpp"
#include "match3/narrator.hpp"
#include "match3/planes.hpp"

namespace tilefall::match3 {
namespace {

// How likely each colour is. From a bag, each tile dealt takes one off its colour's number.
struct Odds {
  std::array<std::uint16_t, max_colors> of_color{};
  bool bag = false;
};

// The colours on a board as one bit each, so that an AND finds the colour that two cells share.
class Palette {
 public:
  Palette(const detail::Planes& planes, const Mask& fixed) {
    for (const Position at : fixed) set(at, tile_at(planes, at).color - 1);
  }

  void set(Position at, int index) { cells_[offset(at)] = static_cast<std::uint8_t>(1 << index); }

  // The colours that would complete a match here.
  unsigned matching(Position at, bool fish) const {
    const std::uint8_t* const cell = &cells_[offset(at)];
    const unsigned up = cell[-1], down = cell[1], left = cell[-stride], right = cell[stride];
    unsigned colors = (up & (cell[-2] | down)) | (down & cell[2]) |
                      (left & (cell[-2 * stride] | right)) | (right & cell[2 * stride]);
    if (fish) {
      colors |= (left & ((up & cell[-stride - 1]) | (down & cell[-stride + 1]))) |
                (right & ((up & cell[stride - 1]) | (down & cell[stride + 1])));
    }
    return colors;
  }

 private:
  static constexpr int margin = 2;
  static constexpr int stride = max_side + 2 * margin;

  static int offset(Position at) { return (at.col + margin) * stride + at.row + margin; }

  std::array<std::uint8_t, stride * stride> cells_{};
};

// The index of a colour that is not barred, drawn by its odds, or -1 if there is none.
int draw_color(const Odds& odds, unsigned barred, Random& random) {
  std::array<std::uint32_t, max_colors> up_to{};
  std::uint32_t total = 0;
  for (int index = 0; index < max_colors; ++index) {
    up_to[index] = total += (barred >> index & 1) != 0 ? 0 : odds.of_color[index];
  }
  if (total == 0) return -1;
  const std::uint32_t draw = random.below(total);
  int index = 0;
  for (const std::uint32_t bound : up_to) index += draw >= bound ? 1 : 0;
  return index;
}

// One try: colours each loose tile in turn, never so as to match. Fails at a dead end.
bool try_colors(detail::Planes& planes, const Mask& loose, Palette palette, Odds odds, bool fish,
                Random& random) {
  for (Mask& digit : planes.color) digit = digit & ~loose;
  for (const Position at : loose) {
    const int index = draw_color(odds, palette.matching(at, fish), random);
    if (index < 0) return false;
    if (odds.bag) --odds.of_color[index];
    palette.set(at, index);
    for (int digit = 0; digit < 3; ++digit) {
      planes.color[digit].columns[at.col] |= (index >> digit & 1) << at.row;
    }
  }
  return true;
}

// Makes `planes` the state's board, with new colours on `loose`.
bool arrange(detail::State& state, detail::Planes planes, const Mask& loose, const Odds& odds) {
  if (!loose.any()) return false;
  const bool fish = state.rules.specials.fish;
  const Palette fixed(planes, colored_mask(planes) & ~loose);
  for (int tries = 0; tries < max_deal_tries; ++tries) {
    if (!try_colors(planes, loose, fixed, odds, fish, state.random)) continue;
    if (dispatch([&](auto kernel) { return find_swaps_with<kernel>(planes, fish, state.legal); })) {
      state.planes = planes;
      return true;
    }
  }
  return false;
}

Mask plain_movable(const detail::Planes& planes) {
  return kind_mask(planes, Kind::plain) & ~planes.locks;
}

}  // namespace

bool deal(detail::State& state, const Mask& loose) {
  return arrange(state, state.planes, loose, {state.rules.weights});
}

bool shuffle(detail::State& state, Narrator* narrator) {
  const Mask loose = plain_movable(state.planes);
  Odds odds{.bag = true};
  for (const Position at : loose) ++odds.of_color[tile_at(state.planes, at).color - 1];
  if (!arrange(state, state.planes, loose, odds)) return false;
  if (narrator != nullptr) narrator->dealt(EventType::shuffled, loose, state.planes);
  return true;
}

bool redeal(detail::State& state, Narrator* narrator) {
  detail::Planes planes = state.planes;
  const Mask lit = kind_mask(planes, Kind::lit_bomb);
  const Mask loose = plain_movable(planes) | lit | matched_cells(planes, state.rules.specials.fish);
  for (Mask& digit : planes.kind) digit = digit & ~lit;
  if (!arrange(state, planes, loose, {state.rules.weights})) return false;
  if (narrator != nullptr) narrator->dealt(EventType::redealt, loose, state.planes);
  return true;
}

}  // namespace tilefall::match3
