// What the parts of `tilefall._core` share. That module is private: the Python files around it
// check the types of arguments, and give results their public shape.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <filesystem>
#include <string_view>

#include "tilefall/match3/mask.hpp"

namespace tilefall::python {

namespace nb = nanobind;

void bind_boards(nb::module_& module);
void bind_cases(nb::module_& module);
void bind_games(nb::module_& module);
void bind_playtests(nb::module_& module);
void bind_environments(nb::module_& module);

// Memory that Python allocated for a result. Bound with noconvert(), or a copy would be filled.
template <class T>
using Out = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

inline std::string_view text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

// From os.fsencode, since a file's name need not be Unicode.
inline std::filesystem::path path_of(const nb::bytes& bytes) { return text_of(bytes); }

using SwapNumbers = std::array<int, 4>;

inline match3::Swap swap_of(const SwapNumbers& numbers) {
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

inline nb::tuple tuple_of(match3::Swap swap) {
  return nb::make_tuple(swap.from.row, swap.from.col, swap.to.row, swap.to.col);
}

template <class Swaps>
nb::list list_of_swaps(const Swaps& swaps) {
  nb::list list;
  for (const match3::Swap swap : swaps) list.append(tuple_of(swap));
  return list;
}

}  // namespace tilefall::python
