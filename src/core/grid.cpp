#include "tilefall/grid.hpp"

#include <iterator>
#include <ostream>
#include <utility>

#include "core/text.hpp"

namespace tilefall {
namespace {

template <class Rows>
Grid flatten(const Rows& rows) {
  const std::int64_t height = std::ssize(rows);
  const std::int64_t width = height == 0 ? 0 : std::ssize(*rows.begin());
  std::vector<Cell> cells;
  cells.reserve(detail::checked_area(height, width));
  for (int index = 0; const auto& row : rows) {
    if (std::ssize(row) != width) {
      fail("row ", index, " has ", counted(std::ssize(row), "cell"), ", but row 0 has ", width);
    }
    cells.insert(cells.end(), row.begin(), row.end());
    ++index;
  }
  return Grid(static_cast<int>(height), static_cast<int>(width), std::move(cells));
}

}  // namespace

void detail::refuse_shape(std::int64_t rows, std::int64_t cols) {
  const std::string board = concat("a board of ", rows, 'x', cols);
  if (rows < 1 || cols < 1) fail(board, " has no cells; it needs at least one row and one column");
  if (rows > limits::max_side || cols > limits::max_side) {
    fail(board, " is over the limit of ", grouped(limits::max_side), " rows or columns");
  }
  fail(board, " is over the limit of ", grouped(limits::max_cells), " cells");
}

Grid::Grid(int rows, int cols)
    : rows_(rows), cols_(cols), cells_(detail::checked_area(rows, cols)) {}

Grid::Grid(int rows, int cols, std::vector<Cell> cells)
    : rows_(rows), cols_(cols), cells_(std::move(cells)) {
  if (cells_.size() != detail::checked_area(rows, cols)) {
    fail(counted(std::ssize(cells_), "cell"), " cannot make a board of ", rows, 'x', cols);
  }
}

Grid::Grid(std::initializer_list<std::initializer_list<Cell>> rows) : Grid(flatten(rows)) {}

Grid::Grid(const std::vector<std::vector<int>>& rows) : Grid(flatten(rows)) {}

Grid::Grid(ConstGridView view)
    : rows_(view.rows()), cols_(view.cols()), cells_(view.data(), view.data() + view.size()) {}

std::vector<std::vector<int>> Grid::to_rows() const {
  std::vector<std::vector<int>> rows;
  rows.reserve(rows_);
  for (int index = 0; index < rows_; ++index) {
    rows.emplace_back(row(index).begin(), row(index).end());
  }
  return rows;
}

std::ostream& operator<<(std::ostream& out, const Grid& grid) {
  out << '[';
  for (int row = 0; row < grid.rows(); ++row) {
    out << (row == 0 ? "[" : ",[");
    for (int col = 0; col < grid.cols(); ++col) out << (col == 0 ? "" : ",") << grid(row, col);
    out << ']';
  }
  return out << ']';
}

}  // namespace tilefall
