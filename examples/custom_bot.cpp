// A bot of your own, measured against two built-in ones.

#include <iostream>
#include <tilefall/match3/level_file.hpp>
#include <tilefall/match3/playtest.hpp>
#include <tilefall/match3/report_formats.hpp>

using namespace tilefall::match3;

// Plays the swap that leaves least jelly. It sees the board, but must imagine the refill.
Swap scrub_jelly(const View& view, tilefall::Random& random) {
  Swap best;
  int least = max_side * max_side + 1;
  for (const Swap swap : view.legal_swaps()) {
    Game game = view.imagine(random);
    game.swap(swap);
    if (const int jelly = game.jelly().count(); jelly < least) {
      least = jelly;
      best = swap;
    }
  }
  return best;
}

int main() {
  const Level level = builtin_level("jelly-bowl");
  LevelReports reports;
  for (const Bot& bot : {make_bot("random"), Bot{"scrubber", scrub_jelly}, make_bot("greedy")}) {
    reports.push_back(playtest(level, bot, {.plays = 200}));
  }
  std::cout << to_table({&reports, 1});
}
