// An ordinary match-3 engine, without specials: tiles in an array, legal swaps found by trying each
// in place, and matches by scanning every row and column for runs.
#pragma once

#include <cstdint>

namespace tilefall::bench {

struct ArrayPlay {
  std::int64_t moves = 0;
  std::int64_t rounds = 0;
  std::int64_t cleared = 0;
};

// Deals `plays` boards of up to 16x16, and makes `moves` random legal swaps on each.
ArrayPlay play_array_engine(int rows, int cols, int colors, int plays, int moves,
                            std::uint64_t seed);

// The seconds that one such move takes on 9x9 with five colours, measured now over about `moves`.
double array_engine_move_seconds(int moves = 6000);

}  // namespace tilefall::bench
