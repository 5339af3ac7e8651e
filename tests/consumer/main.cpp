#include <tilefall/tilefall.hpp>
#include <vector>

int main() {
  tilefall::Grid board{{1, 1, 1}, {2, 3, 2}, {2, 3, 3}};
  const tilefall::crush::Summary summary = tilefall::crush::settle(board);
  const std::vector<int> moves{1, 3};
  const bool right = summary.crushed == 3 && tilefall::crane::count_burst(board, moves) == 2;
  return right ? 0 : 1;
}
