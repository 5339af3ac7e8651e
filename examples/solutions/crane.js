// Programmers 64061, the crane game. docs/algorithms.md walks through it.
function solution(board, moves) {
  // Each column as a stack, with its top doll last.
  const columns = board[0].map((_, col) =>
    board.map((row) => row[col]).filter((doll) => doll !== 0).reverse(),
  );
  const basket = [];
  let burst = 0;
  for (const move of moves) {
    const column = columns[move - 1];
    if (column.length === 0) continue;
    const doll = column.pop();
    if (basket[basket.length - 1] === doll) {
      basket.pop();
      burst += 2;
    } else {
      basket.push(doll);
    }
  }
  return burst;
}
