// Reads a text to a short transcript, so that one comparison covers its cases and its error.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tilefall/batch.hpp"
#include "tilefall/cases.hpp"

namespace tilefall::test {

// A source that gives at most `size` bytes at a time. One at a time defeats every fast path.
inline Source trickle(std::string_view text, std::size_t size) {
  return [whole = source_of(text), size](std::span<char> room) {
    return whole(room.first(std::min(size, room.size())));
  };
}

inline void write_case(CaseView one, Output& out) {
  out.write_json(one.board);
  if (!one.moves.empty()) out.write_json(one.moves);
  out.write(";");
}

// "[[1,2]][1];" for each case, then the error's message if there is one.
inline std::string transcript(const Source& source, const ReadOptions& options) {
  Output out;
  try {
    CaseReader reader(source, options);
    for (Case one; reader.next(one);) write_case({one.board, one.moves}, out);
  } catch (const ReadError& error) {
    out.write(error.what());
  }
  return std::string(out.text());
}

inline std::string batch_transcript(const Source& source, const ReadOptions& options, int threads) {
  std::string out;
  try {
    answer_cases(
        source, options, write_case, [&](std::string_view text) { out += text; }, threads);
  } catch (const ReadError& error) {
    out += error.what();
  }
  return out;
}

}  // namespace tilefall::test
