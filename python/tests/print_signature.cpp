// Prints the signature of the built-in levels as C++ computes it, for Python to match.
#include <iostream>
#include <vector>

#include "tilefall/match3/game.hpp"
#include "tilefall/match3/level_file.hpp"

int main() {
  using namespace tilefall::match3;
  std::vector<Level> levels;
  for (const auto& name : builtin_level_names()) levels.push_back(builtin_level(name));
  std::cout << signature(levels) << '\n';
}
