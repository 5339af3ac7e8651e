// Many games of one level, stepped together for reinforcement learning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tilefall/match3/encoding.hpp"
#include "tilefall/match3/replay.hpp"

namespace tilefall::match3 {

enum class Reward {
  progress,  // the rise in Encoding::progress, which sums to 1 over a game that is won
  score,     // the points of the move
  win,       // 1 for the move that wins
};

struct EnvironmentOptions {
  Reward reward = Reward::progress;
  // An illegal action changes nothing and earns `illegal_reward`. So that a policy that ignores
  // the mask cannot stall, `max_illegal` of them in a row truncate the episode.
  double illegal_reward = 0;
  int max_illegal = 1000;
  bool refuse_illegal = false;  // throws instead
  bool autoreset = true;  // the step after an episode's last starts the next; otherwise it throws
  int threads = 1;        // 0 for every core; the results are the same for any number
};

struct Transition {
  double reward = 0;
  std::int64_t score = 0;  // of the game so far
  bool terminated = false;
  bool truncated = false;
  bool illegal = false;
  bool won = false;
};

// All that one environment remembers.
struct Episode {
  Replay replay;
  std::uint64_t series = 0;  // the seed that it was last given
  std::uint64_t deals = 0;   // since then
  int illegal_run = 0;
};

class Environments {
 public:
  static constexpr std::size_t max_count = 1 << 22;

  // Environment i starts as if reset with seed i. Throws for a count or an option out of range.
  Environments(const Level& level, std::size_t count, const EnvironmentOptions& options = {});

  std::size_t size() const { return episodes_.size(); }
  const Encoding& encoding() const { return encoding_; }
  const Episode& episode(std::size_t index) const { return episodes_.at(index); }
  // Throws for an episode of another level.
  void restore(std::size_t index, Episode episode);

  // With a seed, starts Game(level, seed); without, the next game of the series that the last seed
  // began. A deal with no legal swap is passed over; it throws if there seems to be no other.
  void reset(std::size_t index, std::optional<std::uint64_t> seed = {});

  // Takes one action in each environment. If it refuses one, it takes none.
  void step(std::span<const std::int64_t> actions, std::span<Transition> transitions,
            const Observations& out);

 private:
  bool ended(const Episode& episode) const;
  void check_action(std::size_t index, std::int64_t action) const;
  Transition advance(std::size_t index, std::int64_t action);
  double earned(const Game& game) const;

  Level level_;
  Encoding encoding_;
  EnvironmentOptions options_;
  std::vector<Swap> swaps_;  // by action
  std::vector<Episode> episodes_;
};

}  // namespace tilefall::match3
