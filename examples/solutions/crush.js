// LeetCode 723, Candy Crush. docs/algorithms.md walks through it.
var candyCrush = function (board) {
  while (true) {
    const crushed = findRuns(board);
    if (crushed.length === 0) return board;
    for (const [row, col] of crushed) board[row][col] = 0;
    drop(board);
  }
};

// Every longer run is made of overlapping triples, so looking for triples is enough.
function findRuns(board) {
  const rows = board.length;
  const cols = board[0].length;
  const found = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const candy = board[row][col];
      if (candy === 0) continue;
      if (col + 2 < cols && candy === board[row][col + 1] && candy === board[row][col + 2]) {
        found.push([row, col], [row, col + 1], [row, col + 2]);
      }
      if (row + 2 < rows && candy === board[row + 1][col] && candy === board[row + 2][col]) {
        found.push([row, col], [row + 1, col], [row + 2, col]);
      }
    }
  }
  return found;
}

function drop(board) {
  for (let col = 0; col < board[0].length; col++) {
    let landing = board.length - 1;
    for (let row = board.length - 1; row >= 0; row--) {
      const candy = board[row][col];
      if (candy === 0) continue;
      board[row][col] = 0;
      board[landing--][col] = candy;
    }
  }
}
