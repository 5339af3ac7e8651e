// LeetCode 723, Candy Crush. docs/algorithms.md walks through it.
#include <utility>
#include <vector>

using namespace std;

class Solution {
 public:
  vector<vector<int>> candyCrush(vector<vector<int>>& board) {
    for (auto crushed = findRuns(board); !crushed.empty(); crushed = findRuns(board)) {
      for (auto [row, col] : crushed) board[row][col] = 0;
      drop(board);
    }
    return board;
  }

 private:
  // Every longer run is made of overlapping triples, so looking for triples is enough.
  static vector<pair<int, int>> findRuns(const vector<vector<int>>& board) {
    const int rows = board.size();
    const int cols = board[0].size();
    vector<pair<int, int>> found;
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        const int candy = board[row][col];
        if (candy == 0) continue;
        if (col + 2 < cols && candy == board[row][col + 1] && candy == board[row][col + 2]) {
          for (int i = 0; i < 3; i++) found.emplace_back(row, col + i);
        }
        if (row + 2 < rows && candy == board[row + 1][col] && candy == board[row + 2][col]) {
          for (int i = 0; i < 3; i++) found.emplace_back(row + i, col);
        }
      }
    }
    return found;
  }

  static void drop(vector<vector<int>>& board) {
    const int rows = board.size();
    const int cols = board[0].size();
    for (int col = 0; col < cols; col++) {
      int landing = rows - 1;
      for (int row = rows - 1; row >= 0; row--) {
        if (board[row][col] != 0) swap(board[row][col], board[landing--][col]);
      }
    }
  }
};
