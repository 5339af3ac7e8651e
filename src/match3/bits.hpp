// A set of cells in vector registers: a `Mask` as the kernels hold it, one lane a column.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/lanes.hpp"
#include "core/target.hpp"
#include "tilefall/match3/mask.hpp"
#include "tilefall/random.hpp"

TILEFALL_KERNEL_BEGIN
namespace tilefall::match3::TILEFALL_KERNEL {

using namespace tilefall::TILEFALL_KERNEL;

using Bits = Lanes<std::uint16_t, max_side>;

TILEFALL_INLINE Bits loaded(const Mask& mask) { return Bits::load(mask.columns.data()); }

TILEFALL_INLINE Mask stored(const Bits& bits) {
  Mask mask;
  bits.store(mask.columns.data());
  return mask;
}

// The cells whose neighbour `Rows` down and `Cols` to the right is in `bits`.
template <int Rows, int Cols>
TILEFALL_INLINE Bits peek(Bits bits) {
  if constexpr (Cols != 0) bits = slide<Cols>(bits);
  if constexpr (Rows < 0) return bits << -Rows;
  if constexpr (Rows > 0) return bits >> Rows;
  return bits;
}

TILEFALL_INLINE Bits up(const Bits& bits) { return peek<1, 0>(bits); }
TILEFALL_INLINE Bits down(const Bits& bits) { return peek<-1, 0>(bits); }
TILEFALL_INLINE Bits left(const Bits& bits) { return peek<0, 1>(bits); }
TILEFALL_INLINE Bits right(const Bits& bits) { return peek<0, -1>(bits); }

TILEFALL_INLINE Bits neighbours(const Bits& bits) {
  return up(bits) | down(bits) | left(bits) | right(bits);
}

TILEFALL_INLINE Bits everywhere_if(bool condition) {
  return Bits::all(static_cast<std::uint16_t>(-static_cast<int>(condition)));
}

// The whole of each column that holds a cell of `bits`.
TILEFALL_INLINE Bits whole_columns(const Bits& bits) { return ~equal(bits, Bits{}); }

TILEFALL_INLINE Bits topmost(const Bits& bits) { return bits & (Bits{} - bits); }

TILEFALL_INLINE Bits at_or_below(const Bits& bits) { return bits | (Bits{} - bits); }

TILEFALL_INLINE Bits at_or_above(Bits bits) {
  for (int rows = 1; rows < max_side; rows *= 2) bits |= bits >> rows;
  return bits;
}

inline constexpr std::uint16_t column_numbers[max_side] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                           8, 9, 10, 11, 12, 13, 14, 15};
inline constexpr std::uint16_t column_bits[max_side] = {
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

TILEFALL_INLINE Bits only(Position at) {
  return equal(Bits::load(column_numbers), Bits::all(at.col)) & Bits::all(1 << at.row);
}

// The cells at most `rows` rows and `cols` columns from `center`.
TILEFALL_INLINE Bits around(Position center, int rows, int cols) {
  const std::uint64_t column = ((std::uint64_t{2} << 2 * rows) - 1) << center.row >> rows;
  const Bits from_left = Bits::load(column_numbers) - Bits::all(center.col - cols);
  return less(from_left, Bits::all(2 * cols + 1)) & Bits::all(column);
}

// The sixteen lanes ORed together.
TILEFALL_INLINE unsigned merged_lanes(const Bits& bits) {
  std::uint64_t words[4];
  std::memcpy(words, &bits, sizeof words);
  std::uint64_t merged = words[0] | words[1] | words[2] | words[3];
  merged |= merged >> 32;
  return static_cast<std::uint16_t>(merged | merged >> 16);
}

// The top cell of the leftmost column. There must be one.
TILEFALL_INLINE Position first(const Bits& bits) {
  const int col = std::countr_zero(merged_lanes(whole_columns(bits) & Bits::load(column_bits)));
  return {std::countr_zero(bits[col]), col};
}

// The leftmost cell of the lowest row. There must be one.
TILEFALL_INLINE Position lowest(const Bits& bits) {
  return first(bits & Bits::all(std::bit_floor(merged_lanes(bits))));
}

TILEFALL_INLINE bool has(const Bits& bits, Position at) {
  return (bits[at.col] >> at.row & 1) != 0;
}

// The place of the set bit that has `index` others before it, found without a branch to mispredict.
template <int Count>
TILEFALL_INLINE int nth_bit(const std::uint64_t (&words)[Count], int index) {
  int word = 0;
  int skipped = 0;
  for (int i = 0, seen = 0; i < Count - 1; ++i) {
    const int here = std::popcount(words[i]);
    seen += here;
    const int passed = -static_cast<int>(seen <= index);
    word -= passed;
    skipped += here & passed;
  }
  std::uint64_t bits = words[word];
#if TILEFALL_VECTOR_BYTES >= 32
  bits = _pdep_u64(std::uint64_t{1} << (index - skipped), bits);
#else
  for (; skipped < index; ++skipped) bits &= bits - 1;
#endif
  return 64 * word + std::countr_zero(bits);
}

// One of the cells, of which there must be one. A choice of one draws nothing.
TILEFALL_INLINE Position random_cell(const Bits& bits, Random& random) {
  const int count = count_bits(bits);
  std::uint64_t words[4];
  std::memcpy(words, &bits, sizeof words);
  const int place = nth_bit(words, count > 1 ? static_cast<int>(random.below(count)) : 0);
  return {place % max_side, place / max_side};
}

static_assert(std::endian::native == std::endian::little, "columns are read four to a word");

}  // namespace tilefall::match3::TILEFALL_KERNEL
TILEFALL_KERNEL_END
