// Random legal play, 30 moves a game with the deal included, against an ordinary array engine.
// That engine has no specials or blockers, so it always plays the bare board of the same size.
#include <cstdint>
#include <string>

#include "baselines/array_engine.hpp"
#include "race.hpp"
#include "support/match3_ascii.hpp"
#include "tilefall/kernel.hpp"
#include "tilefall/match3/game.hpp"

namespace {

using namespace tilefall;
using namespace tilefall::match3;

constexpr int moves_a_play = 30;

LevelSpec open_board(int side, int colors, Specials specials) {
  LevelSpec spec = ascii::endless({"."}, colors);
  spec.board = Board(side, side);
  spec.specials = specials;
  return spec;
}

LevelSpec with_holes_jelly_and_crates() {
  return ascii::endless({"#  .   .   .   .    .   .   .   #",  //
                         ".  .   .   .   .    .   .   .   .",  //
                         ".  .   .~  .~  .~   .~  .~  .   .",  //
                         ".  X2  .~  .~~ .~~  .~~ .~  X2  .",  //
                         ".  .   .~  .~~ #    .~~ .~  .   .",  //
                         ".  .   .~  .~~ .~~  .~~ .~  .   .",  //
                         ".  .   X3  .~  .~   .~  X3  .   .",  //
                         ".  .   .   .   .    .   .   .   .",  //
                         "#  X1  X2  X3  X5   X3  X2  X1  #"},
                        5);
}

LevelSpec with_every_element() {
  LevelSpec spec = with_holes_jelly_and_crates();
  spec.specials.fish = true;
  spec.supply = {.count = 10, .at_once = 2, .every = 2};
  spec.board(7, 0).chocolate = spec.board(7, 8).chocolate = true;
  spec.board(2, 1).locked = spec.board(2, 7).locked = true;
  spec.goals.push_back({GoalType::ingredients, 10});
  spec.goals.push_back({GoalType::collect, 100, 1});
  return spec;
}

void race_on(const std::string& title, const LevelSpec& spec, double target, bool listen = false) {
  const Level level = Level(spec).with_moves(moves_a_play);
  std::int64_t events = 0;
  const Listener count_events = [&](const Event&) { ++events; };
  std::uint64_t seed = 0;
  bench::race(title, target, [&] {
    bench::ArrayPlay theirs;
    const double baseline = bench::seconds([&] {
      theirs = bench::play_array_engine(level.rows(), level.cols(), level.colors(), 100,
                                        moves_a_play, seed);
    });
    std::int64_t moves = 0;
    const double ours = bench::seconds([&] {
      for (int play = 0; play < 1000; ++play) {
        Game game(level, ++seed);
        for (Random player(seed, 1); !game.over(); ++moves) {
          const Swap swap = game.random_swap(player);
          listen ? game.swap(swap, count_events) : game.swap(swap);
        }
      }
    });
    return bench::Lap{baseline / static_cast<double>(theirs.moves),
                      ours / static_cast<double>(moves)};
  });
}

}  // namespace

int main() {
  bench::print_heading("Match-3, one move (" + std::string(name(active_kernel())) + ")",
                       "Array engine");
  race_on("9x9, 5 colours, no specials", open_board(9, 5, Specials::none()), 12);
  race_on("9x9, 5 colours, specials, holes, jelly and crates", with_holes_jelly_and_crates(), 6);
  race_on("9x9, 5 colours, specials", open_board(9, 5, {}), 0);
  race_on("9x9, 5 colours, every element", with_every_element(), 0);
  race_on("5x5, 4 colours, no specials", open_board(5, 4, Specials::none()), 0);
  race_on("16x16, 6 colours, specials", open_board(16, 6, {}), 0);
  race_on("9x9, 5 colours, no specials, every event told", open_board(9, 5, Specials::none()), 0,
          true);
}
