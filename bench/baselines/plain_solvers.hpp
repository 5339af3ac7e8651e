// What one would write first for each solver's job.
#pragma once

#include <optional>

#include "tilefall/grid.hpp"
#include "tilefall/match3/level.hpp"

namespace tilefall::bench {

// Takes a doll that bursts, else one from the tallest column. Returns the dolls left unburst.
int left_by_greedy_picker(ConstGridView full_board);

// The fewest swaps that win a level with no chance in it, by breadth-first search with a queue of
// games and a set of those seen: on the tests' plain model, and on the engine.
std::optional<int> fewest_swaps_on_model(const match3::Level& level);
std::optional<int> fewest_swaps_on_engine(const match3::Level& level);

}  // namespace tilefall::bench
