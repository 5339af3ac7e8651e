// Programmers 64061, the crane game. docs/algorithms.md walks through it.
#include <vector>

using namespace std;

int solution(vector<vector<int>> board, vector<int> moves) {
  // Each column as a stack, with its top doll last.
  vector<vector<int>> columns(board[0].size());
  for (auto row = board.rbegin(); row != board.rend(); ++row) {
    for (size_t col = 0; col < columns.size(); col++) {
      if ((*row)[col] != 0) columns[col].push_back((*row)[col]);
    }
  }

  vector<int> basket;
  int burst = 0;
  for (int move : moves) {
    vector<int>& column = columns[move - 1];
    if (column.empty()) continue;
    const int doll = column.back();
    column.pop_back();
    if (!basket.empty() && basket.back() == doll) {
      basket.pop_back();
      burst += 2;
    } else {
      basket.push_back(doll);
    }
  }
  return burst;
}
