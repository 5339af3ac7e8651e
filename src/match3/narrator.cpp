#include "match3/narrator.hpp"

#include <algorithm>
#include <bit>

#include "match3/planes.hpp"

namespace tilefall::match3 {

Narrator::Narrator(const detail::State& before, const Listener& listener)
    : listener_(listener),
      rules_(before.rules),
      shown_(before.planes),
      points_wanted_(before.wanted.points) {
  for (int goal = 0; goal < rules_.goal_count; ++goal) {
    lacking_[goal] = lacking(rules_, shown_, before.wanted, goal);
  }
}

void Narrator::swapped(Swap swap, const detail::Planes& after) {
  emit_move(EventType::swapped, swap.from, swap.to);
  end_beat(after);
}

void Narrator::next_round() {
  ++round_;
  end_beat();
}

void Narrator::matched(const Mask& group) {
  const Position at = *group.begin();
  const Tile tile{Kind::plain, tile_at(shown_, at).color};
  emit({.type = EventType::matched, .from = at, .at = at, .tile = tile, .cells = group});
}

void Narrator::blast(Tile special, Position from, Position center, const Mask& area) {
  emit({.type = EventType::blast, .from = from, .at = center, .tile = special, .cells = area});
}

void Narrator::made(const Mask& specials, const detail::Planes& after) {
  end_beat();
  for (const Position at : specials) emit(EventType::special_made, at, tile_at(after, at));
  end_beat(after);
}

void Narrator::cleared(const Mask& tiles, const detail::Planes& after, const Counts& so_far) {
  end_beat();
  for (const Position at : tiles) emit(EventType::cleared, at, tile_at(shown_, at));
  // Taking one from a number always flips its lowest digit.
  const Mask worn = (shown_.jelly[0] ^ after.jelly[0]) | (shown_.jelly[1] ^ after.jelly[1]) |
                    (shown_.crate[0] ^ after.crate[0]) | (shown_.locks ^ after.locks) |
                    (shown_.chocolate ^ after.chocolate);
  for (const Position at : worn) tell_layers_lost(at, after);
  if (so_far.score > score_) emit({.type = EventType::scored, .value = so_far.score - score_});
  score_ = so_far.score;
  end_beat(after);
}

void Narrator::tell_layers_lost(Position at, const detail::Planes& after) {
  const Square was = square_at(shown_, at);
  const Square is = square_at(after, at);
  const auto compare = [&](Layer layer, int before, int left) {
    if (left == before) return;
    emit({.type = EventType::layer_lost, .from = at, .at = at, .layer = layer, .value = left});
  };
  compare(Layer::jelly, was.jelly, is.jelly);
  compare(Layer::crate, was.crate, is.crate);
  compare(Layer::lock, was.locked, is.locked);
  compare(Layer::chocolate, was.chocolate, is.chocolate);
}

void Narrator::fell(const detail::Planes& after) {
  for (int col = 0; col < rules_.cols; ++col) tell_fall(col, after);
  end_beat(after);
}

// A column's tiles keep their order, so they pair off from the bottom. Those left over are new.
void Narrator::tell_fall(int col, const detail::Planes& after) {
  const auto take_lowest = [](unsigned& rows) {
    const int row = static_cast<int>(std::bit_width(rows)) - 1;
    rows ^= 1U << row;
    return row;
  };
  unsigned old_rows = shown_.tiles.columns[col];
  unsigned new_rows = after.tiles.columns[col];
  int place_in_line = std::countr_zero(shown_.cells.columns[col]);
  while (new_rows != 0) {
    const Position to{take_lowest(new_rows), col};
    if (old_rows == 0) {
      const Position from{--place_in_line, col};
      emit({.type = EventType::spawned, .from = from, .at = to, .tile = tile_at(after, to)});
    } else if (const Position from{take_lowest(old_rows), col}; from != to) {
      emit_move(EventType::fell, from, to);
    }
  }
}

void Narrator::collected(const Mask& ingredients, const detail::Planes& after) {
  for (const Position at : ingredients) emit(EventType::collected, at, tile_at(shown_, at));
  end_beat(after);
}

void Narrator::slid(const Mask& going_right, const Mask& going_left, const detail::Planes& after) {
  for (const Position from : going_right | going_left) {
    emit_move(EventType::slid, from, {from.row + 1, from.col + (going_right.has(from) ? 1 : -1)});
  }
  end_beat(after);
}

void Narrator::chocolate_spread(Position victim, const detail::Planes& after) {
  const auto [row, col] = victim;
  const Position beside[] = {{row - 1, col}, {row, col - 1}, {row, col + 1}, {row + 1, col}};
  const Position from = *std::find_if(std::begin(beside), std::end(beside),
                                      [&](Position at) { return shown_.chocolate.has(at); });
  end_beat();
  emit({.type = EventType::chocolate_spread,
        .from = from,
        .at = victim,
        .tile = tile_at(shown_, victim)});
  end_beat(after);
}

void Narrator::dealt(EventType how, const Mask& cells, const detail::Planes& after) {
  end_beat();
  emit({.type = how, .cells = cells});
  for (const Position at : cells) emit(EventType::dealt, at, tile_at(after, at));
  end_beat(after);
}

void Narrator::report_goals(const detail::Wanted& wanted) {
  // The engine takes a move's points off the goal only at its end.
  detail::Wanted now = wanted;
  now.points = std::max<std::int64_t>(points_wanted_ - score_, 0);
  for (int goal = 0; goal < rules_.goal_count; ++goal) {
    const std::int64_t left = lacking(rules_, shown_, now, goal);
    if (left == lacking_[goal]) continue;
    lacking_[goal] = left;
    emit({.type = EventType::goal_progress, .goal = goal, .value = left});
  }
}

void Narrator::emit(Event event) {
  event.round = round_;
  event.beat = beat_;
  beat_used_ = true;
  listener_(event);
}

void Narrator::emit(EventType type, Position at, Tile tile) {
  emit({.type = type, .from = at, .at = at, .tile = tile});
}

void Narrator::emit_move(EventType type, Position from, Position to) {
  emit({.type = type, .from = from, .at = to, .tile = tile_at(shown_, from)});
}

void Narrator::end_beat() {
  if (beat_used_) ++beat_;
  beat_used_ = false;
}

void Narrator::end_beat(const detail::Planes& after) {
  shown_ = after;
  end_beat();
}

}  // namespace tilefall::match3
