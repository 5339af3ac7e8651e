// One round of the plain model, up to the fall.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "support/match3_model_board.hpp"
#include "support/match3_model_world.hpp"
#include "tilefall/match3/state.hpp"

namespace tilefall::match3::model {

// Bombs that will fire again, and how far each reaches.
using Fuses = std::multimap<Position, int>;

class Round {
 public:
  Fuses lit;      // these fall first
  Fuses planted;  // these stay on their cells

  Round(World& world, Counts& counts, std::optional<Swap> swap, const Fuses& due)
      : world_(world), board_(world.board), counts_(counts), swap_(swap) {
    for (const Group& group : find_groups(board_, world.spec->specials.fish)) {
      matched_.insert(group.cells.begin(), group.cells.end());
      reward(group);
    }
    hit_ = matched_;
    if (swap) combine(swap->from, swap->to);
    for (const auto& [at, reach] : due) hit_around(at, reach, reach);
    while (fire_next(false) || fire_next(true)) continue;
    take_hits();
    leave_specials();
  }

 private:
  static constexpr int far = 100;

  static bool is_stripe(Kind kind) {
    return kind == Kind::row_stripe || kind == Kind::column_stripe;
  }

  void reward(const Group& group) {
    const Specials& allowed = world_.spec->specials;
    const auto crossing = [&](Position at) {
      return group.in_rows.contains(at) && group.in_columns.contains(at);
    };
    Tile special{Kind::plain, board_[*group.cells.begin()].tile.color};
    if (allowed.rainbow && std::max(group.longest_row, group.longest_column) >= 5) {
      special = {Kind::rainbow, 0};
    } else if (allowed.bomb && std::any_of(group.cells.begin(), group.cells.end(), crossing)) {
      special.kind = Kind::bomb;
    } else if (allowed.stripe && group.longest_row >= 4) {
      special.kind = Kind::column_stripe;
    } else if (allowed.stripe && group.longest_column >= 4) {
      special.kind = Kind::row_stripe;
    } else if (group.square) {
      special.kind = Kind::fish;
    } else {
      return;
    }
    const auto rank = [&](Position at) {
      const bool swapped = swap_ && (at == swap_->from || at == swap_->to);
      return std::tuple(!board_[at].locked, swapped ? 2 : crossing(at) ? 1 : 0, at.row, -at.col);
    };
    const Position place =
        *std::max_element(group.cells.begin(), group.cells.end(),
                          [&](Position a, Position b) { return rank(a) < rank(b); });
    if (board_[place].locked) return;
    earned_[place] = special;
    ++counts_.specials_made;
  }

  template <class Test>
  void hit_where(Test test) {
    for (const Position at : cells_where(board_, test)) hit_.insert(at);
  }

  void hit_around(Position center, int rows, int cols) {
    hit_where([&](Position at) {
      return std::abs(at.row - center.row) <= rows && std::abs(at.col - center.col) <= cols;
    });
  }

  void explode(Kind kind, Position at, Fuses& fuses) {
    hit_.insert(at);
    if (kind == Kind::row_stripe) hit_around(at, 0, far);
    if (kind == Kind::column_stripe) hit_around(at, far, 0);
    if (kind == Kind::bomb) {
      hit_around(at, 1, 1);
      fuses.emplace(at, 1);
    }
  }

  void swap_rainbow(Position rainbow, Tile partner) {
    spent_.insert(rainbow);
    hit_.insert(rainbow);
    hit_where([&](Position at) {
      Tile& tile = board_[at].tile;
      if (tile.color != partner.color) return false;
      if (is_plain_movable(board_[at])) {
        const Kind stripe = (at.row + at.col) % 2 == 0 ? Kind::row_stripe : Kind::column_stripe;
        tile.kind = is_stripe(partner.kind) ? stripe : partner.kind;
      }
      return true;
    });
  }

  void combine(Position from, Position to) {
    const Tile a = board_[from].tile;
    const Tile b = board_[to].tile;
    if (a.kind == Kind::rainbow && b.color != 0) return swap_rainbow(from, b);
    if (b.kind == Kind::rainbow && a.color != 0) return swap_rainbow(to, a);
    if (!is_special(a.kind) || !is_special(b.kind)) return;
    spent_ = {from, to};
    hit_.insert({from, to});
    if (a.kind == Kind::rainbow) {
      hit_around(to, far, far);
    } else if (a.kind == Kind::fish && b.kind == Kind::fish) {
      for (int i = 0; i < 3; ++i) send_fish(Kind::plain);
    } else if (a.kind == Kind::fish || b.kind == Kind::fish) {
      send_fish(a.kind == Kind::fish ? b.kind : a.kind);
    } else if (a.kind == Kind::bomb && b.kind == Kind::bomb) {
      hit_around(to, 2, 2);
      lit.emplace(to, 2);
    } else {
      const int width = is_stripe(a.kind) && is_stripe(b.kind) ? 0 : 1;
      hit_around(to, width, far);
      hit_around(to, far, width);
    }
  }

  bool is_breakable(Position at) const {
    return !is_empty(board_[at]) && board_[at].tile.kind != Kind::ingredient;
  }

  bool serves(const Goal& goal, Position at) const {
    const Square& square = board_[at];
    if (goal.type == GoalType::jelly) return square.jelly > 0;
    if (goal.type == GoalType::crates) return square.crate > 0;
    if (goal.type == GoalType::collect) return square.tile.color == goal.color;
    if (goal.type == GoalType::clear) return is_breakable(at) && has_tile(square);
    for (int row = 0; goal.type == GoalType::ingredients && row < at.row; ++row) {
      if (board_(row, at.col).tile.kind == Kind::ingredient) return is_breakable(at);
    }
    return false;
  }

  void send_fish(Kind cargo) {
    std::vector<Goal> unmet = world_.spec->goals;
    std::erase_if(unmet, [&](const Goal& goal) { return world_.remaining(goal, 0) == 0; });
    auto targets = cells_where(board_, [&](Position at) {
      return !hit_.contains(at) && std::any_of(unmet.begin(), unmet.end(),
                                               [&](const Goal& goal) { return serves(goal, at); });
    });
    if (targets.empty()) {
      targets =
          cells_where(board_, [&](Position at) { return !hit_.contains(at) && is_breakable(at); });
    }
    if (!targets.empty()) explode(cargo, world_.choose(targets), planted);
  }

  void hit_commonest_color() {
    std::vector<Position> commonest;
    for (int color = 1; color <= world_.spec->colors; ++color) {
      const auto cells = cells_where(board_, [&](Position at) {
        return board_[at].tile.color == color && !hit_.contains(at);
      });
      if (cells.size() > commonest.size()) commonest = cells;
    }
    hit_.insert(commonest.begin(), commonest.end());
  }

  bool fire_next(bool fish) {
    const auto waiting = cells_where(board_, [&](Position at) {
      const Kind kind = board_[at].tile.kind;
      return is_special(kind) && (kind == Kind::fish) == fish && !board_[at].locked &&
             hit_.contains(at) && !spent_.contains(at);
    });
    if (waiting.empty()) return false;
    const Position at = waiting.front();
    spent_.insert(at);
    if (fish) send_fish(Kind::plain);
    if (board_[at].tile.kind == Kind::rainbow) hit_commonest_color();
    explode(board_[at].tile.kind, at, lit);
    return true;
  }

  void take_hits() {
    Cells shaken = hit_;
    for (const Position at : matched_) {
      for (const Position side : sides_of(at)) {
        if (is_cell(board_, side)) shaken.insert(side);
      }
    }
    for (const Position at : shaken) {
      Square& square = board_[at];
      if (square.crate > 0) {
        --square.crate;
      } else if (square.chocolate) {
        square.chocolate = false;
      } else if (hit_.contains(at)) {
        take_hit(square);
      }
    }
  }

  void take_hit(Square& square) {
    if (square.locked) {
      square.locked = false;
      return;
    }
    if (square.jelly > 0) --square.jelly;
    if (!has_tile(square) || square.tile.kind == Kind::ingredient) return;
    if (square.tile.kind != Kind::lit_bomb) {
      ++counts_.cleared;
      counts_.score += 20 * counts_.rounds;
      ++world_.cleared_of_color[square.tile.color];
    }
    square.tile = no_tile;
  }

  // In the model, a lit bomb's colour field holds minus its reach.
  void leave_specials() {
    for (const auto& [at, reach] : lit) {
      if (earned_.contains(at)) planted.emplace(at, reach);
      board_[at].tile = {Kind::lit_bomb, -reach};
    }
    for (const auto& [at, special] : earned_) board_[at].tile = special;
  }

  World& world_;
  Board& board_;
  Counts& counts_;
  std::optional<Swap> swap_;
  Cells matched_;
  Cells hit_;
  Cells spent_;
  std::map<Position, Tile> earned_;
};

}  // namespace tilefall::match3::model
