// The solutions that the write-ups teach, on flat arrays.
#pragma once

#include <span>

namespace tilefall::bench {

// Scan, mark by negation, drop, repeat. Returns the number of rounds.
int textbook_crush(int* cells, int rows, int cols);

// An array of column tops, and a vector for the basket. Returns the number of dolls burst.
int textbook_crane(const int* cells, int rows, int cols, std::span<const int> moves);

}  // namespace tilefall::bench
