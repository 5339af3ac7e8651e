// Programmers 64061, the crane game. docs/algorithms.md walks through it.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

class Solution {
  public int solution(int[][] board, int[] moves) {
    // Each column as a stack.
    List<Deque<Integer>> columns = new ArrayList<>();
    for (int col = 0; col < board[0].length; col++) {
      Deque<Integer> column = new ArrayDeque<>();
      for (int row = board.length - 1; row >= 0; row--) {
        if (board[row][col] != 0) column.push(board[row][col]);
      }
      columns.add(column);
    }

    Deque<Integer> basket = new ArrayDeque<>();
    int burst = 0;
    for (int move : moves) {
      Deque<Integer> column = columns.get(move - 1);
      if (column.isEmpty()) continue;
      int doll = column.pop();
      if (!basket.isEmpty() && basket.peek() == doll) {
        basket.pop();
        burst += 2;
      } else {
        basket.push(doll);
      }
    }
    return burst;
  }
}
