// Both games through the library, on the problems' own examples.
#include <iostream>
#include <tilefall/tilefall.hpp>
#include <vector>

int main() {
  tilefall::Grid board{{1, 1, 1}, {2, 3, 2}, {2, 3, 3}};
  const auto summary = tilefall::crush::settle(board);
  std::cout << board << " after " << summary.rounds << " round\n";

  const tilefall::Grid dolls{
      {0, 0, 0, 0, 0}, {0, 0, 1, 0, 3}, {0, 2, 5, 0, 1}, {4, 2, 4, 4, 2}, {3, 5, 1, 3, 1}};
  const std::vector<int> moves{1, 5, 3, 5, 1, 2, 1, 4};
  std::cout << tilefall::crane::count_burst(dolls, moves) << " dolls burst\n";
}
