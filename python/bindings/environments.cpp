// Observations and environments. Every result goes into arrays that Python has just allocated.
#include <cstdint>
#include <stdexcept>

#include "long_calls.hpp"
#include "tilefall/match3/environment.hpp"

namespace tilefall::python {
namespace {

using namespace match3;

using Actions = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// A step releases the GIL, so a second thread could otherwise come in half-way through it.
class SharedEnvironments {
 public:
  SharedEnvironments(const Level& level, std::size_t count, int reward, double illegal_reward,
                     int max_illegal, bool refuse_illegal, bool autoreset, int threads)
      : all_(level, count,
             {static_cast<Reward>(reward), illegal_reward, max_illegal, refuse_illegal, autoreset,
              threads}),
        transitions_(count) {}

  Environments& all() {
    if (stepping_) throw std::runtime_error("another thread is stepping this environment");
    return all_;
  }

  const std::vector<Transition>& step(std::span<const std::int64_t> actions,
                                      const Observations& out) {
    Environments& environments = all();
    stepping_ = true;
    try {
      const Unlocked unlocked(actions.size() * 256);
      environments.step(actions, transitions_, out);
    } catch (...) {
      stepping_ = false;
      throw;
    }
    stepping_ = false;
    return transitions_;
  }

 private:
  Environments all_;
  std::vector<Transition> transitions_;
  bool stepping_ = false;
};

nb::tuple step_one(SharedEnvironments& shared, std::int64_t action, const Out<std::uint8_t>& board,
                   const Out<float>& remaining, const Out<bool>& mask) {
  const Transition& one =
      shared.step({&action, 1}, {board.data(), remaining.data(), mask.data()})[0];
  return nb::make_tuple(one.reward, one.terminated, one.truncated, one.illegal, one.won, one.score);
}

// `flags` gets four rows: terminated, truncated, illegal and won.
void step_all(SharedEnvironments& shared, const Actions& actions, const Out<std::uint8_t>& board,
              const Out<float>& remaining, const Out<bool>& mask, const Out<double>& rewards,
              const Out<std::int64_t>& scores, const Out<bool>& flags) {
  // A copy, which no other thread can change between the check and the move.
  const std::vector<std::int64_t> chosen(actions.data(), actions.data() + actions.size());
  const auto& transitions = shared.step(chosen, {board.data(), remaining.data(), mask.data()});
  const std::size_t count = transitions.size();
  for (std::size_t index = 0; index < count; ++index) {
    const Transition& one = transitions[index];
    rewards.data()[index] = one.reward;
    scores.data()[index] = one.score;
    bool* const flag = flags.data() + index;
    flag[0] = one.terminated;
    flag[count] = one.truncated;
    flag[2 * count] = one.illegal;
    flag[3 * count] = one.won;
  }
}

void observe_some(SharedEnvironments& shared, const std::vector<std::size_t>& indices,
                  const Out<std::uint8_t>& board, const Out<float>& remaining,
                  const Out<bool>& mask) {
  const Environments& all = shared.all();
  for (const std::size_t index : indices) {
    all.encoding().observe(all.episode(index).replay.game(),
                           {board.data(), remaining.data(), mask.data()}, index);
  }
}

void write_masks(SharedEnvironments& shared, const Out<bool>& masks) {
  const Environments& all = shared.all();
  for (std::size_t index = 0; index < all.size(); ++index) {
    all.encoding().write_action_mask(all.episode(index).replay.game(),
                                     masks.data() + index * all.encoding().action_count());
  }
}

}  // namespace

void bind_environments(nb::module_& module) {
  nb::dict planes;
  for (const PlaneInfo& plane : observed_planes) planes[nb::cast(plane.name)] = plane.highest;
  module.attr("PLANES") = planes;
  module.attr("SHARES") = observed_shares;

  const auto exact = nb::arg().noconvert();
  const nb::arg plain;
  nb::class_<Encoding>(module, "Encoding")
      .def(nb::init<const Level&>())
      .def_prop_ro("action_count", &Encoding::action_count)
      .def("swap_of",
           [](const Encoding& self, std::int64_t action) { return tuple_of(self.swap_of(action)); })
      .def("action_of", [](const Encoding& self,
                           const SwapNumbers& swap) { return self.action_of(swap_of(swap)); })
      .def(
          "observe",
          [](const Encoding& self, const Game& game, const Out<std::uint8_t>& board,
             const Out<float>& remaining, const Out<bool>& mask) {
            self.observe(game, {board.data(), remaining.data(), mask.data()});
          },
          plain, exact, exact, exact);

  nb::class_<SharedEnvironments>(module, "Environments")
      .def(nb::init<const Level&, std::size_t, int, double, int, bool, bool, int>())
      .def(
          "reset",
          [](SharedEnvironments& shared, std::size_t index, std::optional<std::uint64_t> seed) {
            shared.all().reset(index, seed);
          },
          plain, nb::arg().none())
      .def("observe", observe_some, plain, exact, exact, exact)
      .def("write_masks", write_masks, exact)
      .def("step_one", step_one, plain, exact, exact, exact)
      .def("step", step_all, exact, exact, exact, exact, exact, exact, exact)
      .def("episode",
           [](SharedEnvironments& shared, std::size_t index) {
             const Episode& one = shared.all().episode(index);
             return nb::make_tuple(Replay(one.replay), one.series, one.deals, one.illegal_run);
           })
      .def("restore", [](SharedEnvironments& shared, std::size_t index, const Replay& replay,
                         std::uint64_t series, std::uint64_t deals, int illegal_run) {
        shared.all().restore(index, {replay, series, deals, illegal_run});
      });
}

}  // namespace tilefall::python
