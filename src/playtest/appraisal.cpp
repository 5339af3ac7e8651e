#include "playtest/appraisal.hpp"

#include <algorithm>
#include <bit>

namespace tilefall::match3 {
namespace {

// The last few layers of jelly or crate are the slowest to reach.
Worth unit_price(GoalType type, std::int64_t remaining) {
  switch (type) {
    case GoalType::score:
      return 3;
    case GoalType::collect:
      return 400;
    case GoalType::jelly:
    case GoalType::crates:
      return 300 + 3000 / (remaining + 1);
    case GoalType::ingredients:
      return 600;
    case GoalType::clear:
      return 250;
  }
  return 0;
}

// The cells under ingredients, each of which must be cleared or swapped with.
int cells_to_fall(const Game& game) {
  int cells = 0;
  for (const Position at : game.tiles(Kind::ingredient)) {
    cells += std::popcount(unsigned{game.cells().columns[at.col]} >> (at.row + 1));
  }
  return cells;
}

}  // namespace

Appraisal::Appraisal(const Level& level, const Game& now)
    : goals_(level.goals()),
      has_blockers_((now.crates() | now.locks() | now.chocolate()).any()),
      refills_(level.spec().refill) {
  for (int goal = 0; goal < now.goal_count(); ++goal) {
    unit_prices_[goal] = unit_price(goals_[goal].type, now.remaining(goal));
  }
  const Mask& cells = now.cells();
  rim_ = cells & ~(cells.shifted(-1, 0) & cells.shifted(0, 1) & cells.shifted(0, -1));
}

Worth Appraisal::work_left(const Game& game, int goal) const {
  std::int64_t units = game.remaining(goal);
  if (units == 0) return 0;
  const GoalType type = goals_[goal].type;
  if (type == GoalType::ingredients) {
    const int on_board = game.tiles(Kind::ingredient).count();
    units = cells_to_fall(game) + (units - on_board) * game.rows();
  }
  Worth work = units * unit_prices_[goal];
  if (type == GoalType::jelly) work += (game.jelly() & rim_).count() * unit_prices_[goal] / 2;
  if (type == GoalType::crates) work += (game.crates() & rim_).count() * unit_prices_[goal] / 2;
  return work;
}

Worth Appraisal::blockers(const Game& game) const {
  if (!has_blockers_) return 0;
  int layers = (game.locks() | game.chocolate()).count();
  for (int layer = 1; layer <= max_crate; ++layer) {
    const int crates = game.crates(layer).count();
    if (crates == 0) break;
    layers += crates;
  }
  return 250 * layers;
}

Worth Appraisal::specials(const Game& game) const {
  const Mask all = game.specials();
  if (!all.any()) return 0;
  const bool side_by_side = (all & (all.shifted(1, 0) | all.shifted(0, 1))).any();
  return 1000 * all.count() + 400 * game.tiles(Kind::bomb).count() +
         2000 * game.tiles(Kind::rainbow).count() + (side_by_side ? 1500 : 0);
}

Worth Appraisal::operator()(const Game& later) const {
  if (later.status() == Status::won) return win;
  Worth total = 0;
  Worth most = 0;
  for (int goal = 0; goal < later.goal_count(); ++goal) {
    const Worth work = work_left(later, goal);
    total += work;
    most = std::max(most, work);
  }
  // Goals advance together, so the one furthest behind counts double.
  const Worth work = (total + most) / 2;
  // A special is worth no more than the work that it could save.
  return std::min(specials(later), work) - work - blockers(later);
}

}  // namespace tilefall::match3
