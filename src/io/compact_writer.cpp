#include "tilefall/cases.hpp"

namespace tilefall {

void append_json(std::string& out, std::span<const int> list) {
  out += '[';
  for (const int& value : list) {
    if (&value != list.data()) out += ',';
    out += std::to_string(value);
  }
  out += ']';
}

void append_json(std::string& out, ConstGridView board) {
  for (int row = 0; row < board.rows(); ++row) {
    out += row == 0 ? '[' : ',';
    append_json(out, board.row(row));
  }
  out += ']';
}

}  // namespace tilefall
