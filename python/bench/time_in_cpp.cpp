// The C++ side of speed.py. It prints the seconds that one piece of work takes:
//   time_in_cpp                        a move of the array engine
//   time_in_cpp FILE COUNT ROWS COLS   settling, in place, the boards of 32-bit cells in FILE
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "baselines/array_engine.hpp"
#include "race.hpp"
#include "tilefall/crush.hpp"

int main(int argc, char** argv) {
  using namespace tilefall;
  if (argc != 5) {
    bench::array_engine_move_seconds();
    std::cout << bench::array_engine_move_seconds() << '\n';
    return 0;
  }
  const int rows = std::stoi(argv[3]);
  const int cols = std::stoi(argv[4]);
  std::vector<Cell> dealt(std::stoul(argv[2]) * rows * cols);
  std::ifstream file(argv[1], std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(dealt.data()), std::ssize(dealt) * sizeof(Cell))) return 2;

  std::vector<double> laps;
  for (int lap = 0; lap < 3; ++lap) {
    std::vector<Cell> cells = dealt;
    laps.push_back(bench::seconds([&] {
      for (std::size_t first = 0; first < cells.size(); first += rows * cols) {
        crush::settle(GridView(&cells[first], rows, cols));
      }
    }));
  }
  std::cout << bench::median(laps) << '\n';
}
