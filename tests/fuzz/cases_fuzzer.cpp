// Any bytes give cases or a ReadError, and the same ones however the text is cut up: whole, where
// the fast paths take it, or a byte at a time, where they cannot.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "../support/case_text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tilefall;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const Moves moves : {Moves::none, Moves::required, Moves::optional, Moves::given}) {
    const ReadOptions options{.moves = moves, .given_moves = {2, 1}};
    const std::string general = test::transcript(test::trickle(text, 1), options);
    if (general.empty() || test::batch_transcript(source_of(text), options, 1) != general) {
      std::abort();
    }
  }
  try {
    if (read_moves(text).empty()) std::abort();
  } catch (const ReadError& error) {
    if (error.cause().empty()) std::abort();
  }
  return 0;
}
