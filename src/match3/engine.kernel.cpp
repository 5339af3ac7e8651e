#include "match3/engine.hpp"

#include <cstdint>
#include <cstring>

#include "core/target.hpp"
#include "core/text.hpp"
#include "match3/move.hpp"

TILEFALL_KERNEL_BEGIN
namespace tilefall::match3::TILEFALL_KERNEL {

// Apart, so that a bare move does not pay for the full one's stack frame.
template <Mode M>
[[gnu::noinline]] Counts play_silently(detail::State& state, Swap swap) {
  return play<M>(state, swap);
}

// The cells of `right` and then those of `down`, as one string of bits.
struct SwapBits {
  std::uint64_t words[8];

  TILEFALL_INLINE explicit SwapBits(const Swaps& swaps) {
    std::memcpy(words, &swaps, sizeof words);
  }

  TILEFALL_INLINE int count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
  }

  TILEFALL_INLINE Swap nth(int index) const {
    const unsigned place = nth_bit(words, index);
    const int row = place % max_side;
    const int col = place / max_side % max_side;
    const int downward = place / (max_side * max_side);
    return {{row, col}, {row + downward, col + 1 - downward}};
  }
};

}  // namespace tilefall::match3::TILEFALL_KERNEL

namespace tilefall::match3 {

namespace kernel = TILEFALL_KERNEL;

template <>
Counts play_with<kernel::this_kernel>(detail::State& state, Swap legal_swap) {
  return state.rules.bare ? kernel::play_silently<kernel::Mode::bare>(state, legal_swap)
                          : kernel::play_silently<kernel::Mode::full>(state, legal_swap);
}

template <>
bool find_swaps_with<kernel::this_kernel>(const detail::Planes& planes, bool fish, Swaps& swaps) {
  return find_swaps(kernel::Field<false>(planes), fish, swaps);
}

template <>
int count_with<kernel::this_kernel>(const Mask& mask) {
  return count_bits(kernel::loaded(mask));
}

template <>
Swap nth_with<kernel::this_kernel>(const Swaps& swaps, int index) {
  const kernel::SwapBits bits(swaps);
  if (index < 0 || index >= bits.count()) {
    fail("there is no swap number ", index, " among ", bits.count());
  }
  return bits.nth(index);
}

template <>
Swap pick_with<kernel::this_kernel>(const Swaps& swaps, Random& random) {
  const kernel::SwapBits bits(swaps);
  const int count = bits.count();
  if (count == 0) fail("there is no swap to pick from");
  return bits.nth(static_cast<int>(random.below(count)));
}

}  // namespace tilefall::match3
TILEFALL_KERNEL_END
