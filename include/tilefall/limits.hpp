// Input past one of these is refused at once, with the limit's name.
#pragma once

#include <cstdint>

namespace tilefall::limits {

inline constexpr int max_side = 100'000;                // rows, or columns
inline constexpr std::int64_t max_cells = 100'000'000;  // of one board
inline constexpr std::int64_t max_moves = 100'000'000;  // of one crane case
inline constexpr std::int32_t max_value = 2'147'483'647;
inline constexpr int max_bracket_depth = 32;
inline constexpr std::int64_t max_level_bytes = 1 << 20;

}  // namespace tilefall::limits
