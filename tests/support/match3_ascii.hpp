// Boards as text, for tests. A picture is rows of words, one word a square:
//   1-8 a colour   . a random one   _ empty   # a hole   * a rainbow   @ an ingredient
//   X1-X5 a crate   C chocolate
// A tile may be followed by its kind: - or | a stripe that clears that way, b a bomb, f a fish.
// Then come ! for a lock, and a ~ for each layer of jelly.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "tilefall/match3/game.hpp"

namespace tilefall::match3 {
namespace ascii {

using Picture = std::vector<std::string>;

inline constexpr std::string_view kind_marks = " -|bf*@B_";

inline Square square_of(std::string_view word) {
  Square square;
  for (const char mark : word) {
    if (mark >= '1' && mark <= '8')
      (word[0] == 'X' ? square.crate : square.tile.color) = mark - '0';
    if (const auto kind = kind_marks.find(mark); kind != kind_marks.npos) {
      square.tile.kind = static_cast<Kind>(kind);
    }
    if (mark == '#' || mark == 'X' || mark == 'C') square.tile = no_tile;
    square.hole |= mark == '#';
    square.chocolate |= mark == 'C';
    square.locked |= mark == '!';
    square.jelly += mark == '~' ? 1 : 0;
  }
  return square;
}

inline std::string word_of(const Square& square) {
  std::string word;
  if (square.hole) word += '#';
  if (square.crate > 0) word += {'X', static_cast<char>('0' + square.crate)};
  if (square.chocolate) word += 'C';
  const auto [kind, color] = square.tile;
  if (has_color(kind)) word += color == 0 ? '.' : static_cast<char>('0' + color);
  if (kind == Kind::none ? word.empty() : kind != Kind::plain) {
    word += kind_marks[static_cast<int>(kind)];
  }
  if (square.locked) word += '!';
  return word.append(square.jelly, '~');
}

inline Board board_of(const Picture& picture) {
  std::vector<Square> squares;
  for (const std::string& row : picture) {
    std::istringstream words(row);
    for (std::string word; words >> word;) squares.push_back(square_of(word));
  }
  const int rows = static_cast<int>(picture.size());
  Board board(rows, static_cast<int>(squares.size()) / rows);
  for (int i = 0; i < std::ssize(squares); ++i)
    board(i / board.cols(), i % board.cols()) = squares[i];
  return board;
}

// A level that goes on for as long as there is a swap.
inline LevelSpec endless(const Picture& picture, int colors = max_colors) {
  return {.colors = colors,
          .moves = max_moves,
          .board = board_of(picture),
          .goals = {{GoalType::score, 1'000'000'000'000}}};
}

}  // namespace ascii

inline std::ostream& operator<<(std::ostream& out, const Board& board) {
  for (int row = 0; row < board.rows(); ++row) {
    out << '\n';
    for (int col = 0; col < board.cols(); ++col) {
      std::string word = ascii::word_of(board(row, col));
      word.resize(std::max<std::size_t>(word.size() + 1, 4), ' ');
      out << word;
    }
  }
  return out;
}

inline std::ostream& operator<<(std::ostream& out, const Swap& swap) {
  return out << swap.from.row << ',' << swap.from.col << ',' << swap.to.row << ',' << swap.to.col;
}

inline std::ostream& operator<<(std::ostream& out, const Counts& counts) {
  return out << counts.moves << " moves, " << counts.rounds << " rounds, " << counts.cleared
             << " cleared, " << counts.score << " points, " << counts.specials_made << " specials, "
             << counts.shuffles << " shuffles, " << counts.redeals << " redeals";
}

}  // namespace tilefall::match3
