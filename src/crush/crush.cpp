#include "tilefall/crush.hpp"

#include <algorithm>

#include "core/dispatch.hpp"
#include "core/text.hpp"
#include "crush/kernels.hpp"

namespace tilefall::crush {
namespace {

void check_options(Options options) {
  if (options.min_run < 2) fail("the shortest run must be 2 or more, not ", options.min_run);
}

}  // namespace

Summary settle(GridView board, Options options) {
  check_options(options);
  return dispatch([&](auto kernel) { return settle_with<kernel>(board, options); });
}

Summary trace(GridView board, const std::function<void(const Step&)>& on_step, Options options) {
  check_options(options);
  Grid before(board);
  const PassListener on_pass = [&](std::vector<Position>& removed) {
    const std::span<const Cell> after = board.cells();
    if (std::equal(after.begin(), after.end(), before.data())) return;
    std::sort(removed.begin(), removed.end());
    on_step({removed, before, board});
    std::copy(after.begin(), after.end(), before.data());
  };
  return dispatch([&](auto kernel) { return trace_with<kernel>(board, options, on_pass); });
}

}  // namespace tilefall::crush
