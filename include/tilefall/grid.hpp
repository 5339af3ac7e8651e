// Boards: `Grid` owns its cells, and the views borrow anyone's. Cells lie row by row from the top.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <vector>

#include "tilefall/limits.hpp"

namespace tilefall {

// A tile's kind, or 0 where there is none. Never negative.
using Cell = std::int32_t;

struct Position {
  int row = 0;
  int col = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

namespace detail {

[[noreturn]] void refuse_shape(std::int64_t rows, std::int64_t cols);

// The number of cells in a board of this shape. Throws unless it is within the limits.
inline std::size_t checked_area(std::int64_t rows, std::int64_t cols) {
  if (rows < 1 || cols < 1 || rows > limits::max_side || cols > limits::max_side ||
      rows * cols > limits::max_cells) {
    refuse_shape(rows, cols);
  }
  return static_cast<std::size_t>(rows * cols);
}

}  // namespace detail

// Like std::span, cheap to copy and valid only while the cells are.
template <class T>
class BasicGridView {
 public:
  BasicGridView(T* cells, std::int64_t rows, std::int64_t cols)
      : cells_(cells), rows_(static_cast<int>(rows)), cols_(static_cast<int>(cols)) {
    detail::checked_area(rows, cols);
  }

  // A view that can write converts to one that cannot.
  template <class U>
  BasicGridView(BasicGridView<U> other) requires std::same_as<const U, T>
      : cells_(other.data()), rows_(other.rows()), cols_(other.cols()) {}

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  std::size_t size() const { return static_cast<std::size_t>(rows_) * width(); }
  T* data() const { return cells_; }
  std::span<T> cells() const { return {cells_, size()}; }
  std::span<T> row(int index) const { return {&(*this)(index, 0), width()}; }
  T& operator()(int row, int col) const { return cells_[row * cols_ + col]; }

 private:
  std::size_t width() const { return static_cast<std::size_t>(cols_); }

  T* cells_;
  int rows_;
  int cols_;
};

using GridView = BasicGridView<Cell>;
using ConstGridView = BasicGridView<const Cell>;

class Grid {
 public:
  // No cells: something to assign to. No game accepts it.
  Grid() = default;
  // A board of empty cells.
  explicit Grid(int rows, int cols);
  // Takes over `cells`, which must number rows * cols.
  explicit Grid(int rows, int cols, std::vector<Cell> cells);
  Grid(std::initializer_list<std::initializer_list<Cell>> rows);
  // From the judges' own shape. Throws if the rows differ in length.
  explicit Grid(const std::vector<std::vector<int>>& rows);
  explicit Grid(ConstGridView view);

  // To the judges' own shape.
  std::vector<std::vector<int>> to_rows() const;

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  std::size_t size() const { return cells_.size(); }
  Cell* data() { return cells_.data(); }
  const Cell* data() const { return cells_.data(); }
  std::span<Cell> cells() { return cells_; }
  std::span<const Cell> cells() const { return cells_; }
  std::span<Cell> row(int index) { return GridView(*this).row(index); }
  std::span<const Cell> row(int index) const { return ConstGridView(*this).row(index); }
  Cell& operator()(int row, int col) { return data()[row * cols_ + col]; }
  Cell operator()(int row, int col) const { return data()[row * cols_ + col]; }

  operator GridView() & { return {data(), rows_, cols_}; }
  operator ConstGridView() const& { return {data(), rows_, cols_}; }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  int rows_ = 0;
  int cols_ = 0;
  std::vector<Cell> cells_;
};

// Writes the board as the judges print it: [[1,2],[3,4]].
std::ostream& operator<<(std::ostream& out, const Grid& grid);

}  // namespace tilefall
