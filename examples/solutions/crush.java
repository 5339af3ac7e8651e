// LeetCode 723, Candy Crush. docs/algorithms.md walks through it.
import java.util.ArrayList;
import java.util.List;

class Solution {
  public int[][] candyCrush(int[][] board) {
    while (true) {
      List<int[]> crushed = findRuns(board);
      if (crushed.isEmpty()) return board;
      for (int[] cell : crushed) board[cell[0]][cell[1]] = 0;
      drop(board);
    }
  }

  // Every longer run is made of overlapping triples, so looking for triples is enough.
  private List<int[]> findRuns(int[][] board) {
    int rows = board.length;
    int cols = board[0].length;
    List<int[]> found = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int col = 0; col < cols; col++) {
        int candy = board[row][col];
        if (candy == 0) continue;
        if (col + 2 < cols && candy == board[row][col + 1] && candy == board[row][col + 2]) {
          for (int i = 0; i < 3; i++) found.add(new int[] {row, col + i});
        }
        if (row + 2 < rows && candy == board[row + 1][col] && candy == board[row + 2][col]) {
          for (int i = 0; i < 3; i++) found.add(new int[] {row + i, col});
        }
      }
    }
    return found;
  }

  private void drop(int[][] board) {
    for (int col = 0; col < board[0].length; col++) {
      int landing = board.length - 1;
      for (int row = board.length - 1; row >= 0; row--) {
        int candy = board[row][col];
        if (candy == 0) continue;
        board[row][col] = 0;
        board[landing--][col] = candy;
      }
    }
  }
}
