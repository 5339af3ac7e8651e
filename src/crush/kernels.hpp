// What settle.kernel.cpp provides, for options that have been checked.
#pragma once

#include <functional>
#include <vector>

#include "tilefall/crush.hpp"
#include "tilefall/kernel.hpp"

namespace tilefall::crush {

template <Kernel>
Summary settle_with(GridView board, Options options);

// Also writes the board back after every pass, and reports the cells removed, in any order.
using PassListener = std::function<void(std::vector<Position>& removed)>;
template <Kernel>
Summary trace_with(GridView board, Options options, const PassListener& on_pass);

}  // namespace tilefall::crush
