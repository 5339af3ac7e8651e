// The plain model's state, and all in it that draws on chance or obeys gravity.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "support/match3_model_board.hpp"
#include "tilefall/match3/level.hpp"
#include "tilefall/random.hpp"

namespace tilefall::match3::model {

struct World {
  const LevelSpec* spec;
  Board board;
  Random random{0};
  std::array<std::int64_t, max_colors + 1> cleared_of_color{};
  int ingredients_collected = 0;
  int ingredients_supplied = 0;
  bool ingredient_due = false;
  bool before_start = true;  // new tiles then wait for the deal to colour them

  std::vector<int> weights() const {
    return spec->weights.empty() ? std::vector<int>(spec->colors, 1) : spec->weights;
  }

  Position choose(const std::vector<Position>& cells) {
    return cells[cells.size() == 1 ? 0 : random.below(cells.size())];
  }

  // One colour for each of the sixteen columns.
  std::vector<int> draw_row() {
    if (before_start) return std::vector<int>(max_side, 0);
    const std::vector<int> odds = weights();
    const int total = std::accumulate(odds.begin(), odds.end(), 0);
    std::vector<int> colors;
    for (int word = 0; word < 4; ++word) {
      const std::uint64_t bits = random.next();
      for (int part = 0; part < 4; ++part) {
        const int draw = static_cast<int>(bits >> 16 * part & 0xffff) / 2;
        int color = 1;
        for (int sum = odds[0]; draw >= 32768 * sum / total; ++color) sum += odds[color];
        colors.push_back(color);
      }
    }
    return colors;
  }

  std::vector<Position> column(int col) const {
    std::vector<Position> cells;
    for (int row = 0; row < board.rows(); ++row) {
      if (!board(row, col).hole) cells.push_back({row, col});
    }
    return cells;
  }

  void drop_column(int col) {
    const std::vector<Position> cells = column(col);
    for (int start = static_cast<int>(cells.size()) - 1; start >= 0; --start) {
      for (int i = start; i + 1 < std::ssize(cells); ++i) {
        if (!is_movable(board[cells[i]]) || !is_empty(board[cells[i + 1]])) break;
        std::swap(board[cells[i]].tile, board[cells[i + 1]].tile);
      }
    }
  }

  // Each row drawn gives every open column its lowest missing tile.
  void refill() {
    std::vector<std::vector<int>> rows;
    std::vector<Position> inlets;
    const std::vector<int>& allowed = spec->supply.columns;
    for (int col = 0; col < board.cols(); ++col) {
      const std::vector<Position> cells = column(col);
      std::size_t missing = 0;
      while (missing < cells.size() && is_empty(board[cells[missing]])) ++missing;
      while (rows.size() < missing) rows.push_back(draw_row());
      for (std::size_t i = 0; i < missing; ++i) {
        board[cells[missing - 1 - i]].tile = {Kind::plain, rows[i][col]};
      }
      if (missing > 0 && (allowed.empty() || std::count(allowed.begin(), allowed.end(), col) > 0)) {
        inlets.push_back(cells[0]);
      }
    }
    if (ingredient_due && !inlets.empty()) {
      board[choose(inlets)].tile = {Kind::ingredient, 0};
      ingredient_due = false;
      ++ingredients_supplied;
    }
  }

  bool collect() {
    const int before = ingredients_collected;
    for (int col = 0; col < board.cols(); ++col) {
      const std::vector<Position> cells = column(col);
      if (cells.empty() || board[cells.back()].tile.kind != Kind::ingredient) continue;
      board[cells.back()].tile = no_tile;
      ++ingredients_collected;
    }
    return ingredients_collected > before;
  }

  bool slide() {
    const std::vector<Position> cut_off = cells_where(board, [&](Position at) {
      for (int row = 0; row < at.row; ++row) {
        if (is_blocker(board(row, at.col))) return is_empty(board[at]);
      }
      return false;
    });
    Cells moved;
    for (const int side : {-1, 1}) {
      for (const Position to : cut_off) {
        const Position from{to.row - 1, to.col + side};
        if (moved.contains(to) || moved.contains(from)) continue;
        if (!is_cell(board, from) || !is_movable(board[from])) continue;
        std::swap(board[from].tile, board[to].tile);
        moved.insert(to);
      }
    }
    return !moved.empty();
  }

  void fall() {
    do {
      for (int col = 0; col < board.cols(); ++col) drop_column(col);
      if (spec->refill) refill();
    } while (collect() || slide());
  }

  int draw_color(const std::vector<int>& odds) {
    int draw = static_cast<int>(random.below(std::accumulate(odds.begin(), odds.end(), 0)));
    int color = 1;
    for (; draw >= odds[color - 1]; ++color) draw -= odds[color - 1];
    return color;
  }

  bool try_colors(Board& next, const std::vector<Position>& loose, std::vector<int> odds,
                  bool from_bag) {
    for (const Position at : loose) next[at].tile.color = 0;
    for (const Position at : loose) {
      int& color = next[at].tile.color;
      std::vector<int> allowed = odds;
      for (color = 1; color <= spec->colors; ++color) {
        if (in_match(next, at, spec->specials.fish)) allowed[color - 1] = 0;
      }
      color = draw_color(odds);
      if (std::accumulate(allowed.begin(), allowed.end(), 0) == 0) return false;
      if (allowed[color - 1] == 0) color = draw_color(allowed);
      if (from_bag) --odds[color - 1];
    }
    return true;
  }

  // Makes `next` the board, if its loose tiles can be coloured with no match and a legal swap.
  bool deal(Board next, const std::vector<Position>& loose, const std::vector<int>& odds,
            bool from_bag = false) {
    for (int tries = 0; tries < 256 && !loose.empty(); ++tries) {
      if (!try_colors(next, loose, odds, from_bag)) continue;
      if (legal_swaps(next, spec->specials.fish).empty()) continue;
      board = next;
      return true;
    }
    return false;
  }

  bool shuffle() {
    const auto loose = cells_where(board, [&](Position at) { return is_plain_movable(board[at]); });
    std::vector<int> bag(spec->colors);
    for (const Position at : loose) ++bag[board[at].tile.color - 1];
    return spec->refill && deal(board, loose, bag, true);
  }

  bool redeal() {
    Board next = board;
    const auto loose = cells_where(board, [&](Position at) {
      if (next[at].tile.kind == Kind::lit_bomb) next[at].tile.kind = Kind::plain;
      return is_plain_movable(next[at]) || in_match(board, at, spec->specials.fish);
    });
    return deal(next, loose, weights());
  }

  // What a goal lacks, given the score.
  std::int64_t remaining(const Goal& goal, std::int64_t score) const {
    std::int64_t lacking = goal.count;
    if (goal.type == GoalType::score) lacking -= score;
    if (goal.type == GoalType::collect) lacking -= cleared_of_color[goal.color];
    if (goal.type == GoalType::ingredients) lacking -= ingredients_collected;
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) {
        if (goal.type == GoalType::jelly) lacking += board(row, col).jelly;
        if (goal.type == GoalType::crates) lacking += board(row, col).crate;
        if (goal.type == GoalType::clear && has_tile(board(row, col))) ++lacking;
      }
    }
    return std::max<std::int64_t>(lacking, 0);
  }
};

}  // namespace tilefall::match3::model
