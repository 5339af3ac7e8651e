#pragma once

#include <array>
#include <cstdint>

#include "tilefall/match3/game.hpp"
#include "tilefall/random.hpp"

namespace tilefall::solve {

// Tells positions apart well enough for a proof. `position_hash` alone mixes too lightly: on a tall
// board, a difference near the bottom of one plane can cancel a difference in the next. So each
// part of the board is mixed in again, in full and by itself.
inline std::uint64_t position_key(const match3::Game& game) {
  std::uint64_t key = game.position_hash();
  std::uint64_t stream = 0;
  const auto add = [&](const match3::Mask& mask) {
    using Words = std::array<std::uint64_t, sizeof mask / sizeof(std::uint64_t)>;
    for (const std::uint64_t word : __builtin_bit_cast(Words, mask)) {
      ++stream;
      if (word != 0) key += Random(word, stream).next();
    }
  };
  add(game.tiles());
  add(game.locks());
  add(game.chocolate());
  for (int color = 1; color <= game.colors(); ++color) add(game.tiles_of_color(color));
  for (int layers = 1; layers <= match3::max_jelly; ++layers) add(game.jelly(layers));
  if (game.crates().any()) {
    for (int layers = 1; layers <= match3::max_crate; ++layers) add(game.crates(layers));
  }
  if (game.specials().any()) {
    using enum match3::Kind;
    for (const auto kind : {row_stripe, column_stripe, bomb, fish, rainbow}) add(game.tiles(kind));
  }
  return key;
}

}  // namespace tilefall::solve
