# Programmers 64061, the crane game. docs/algorithms.md walks through it.
def solution(board: list[list[int]], moves: list[int]) -> int:
    # Each column as a stack, with its top doll last.
    columns = [[row[col] for row in reversed(board) if row[col]] for col in range(len(board[0]))]
    basket: list[int] = []
    burst = 0
    for move in moves:
        column = columns[move - 1]
        if not column:
            continue
        doll = column.pop()
        if basket and basket[-1] == doll:
            basket.pop()
            burst += 2
        else:
            basket.append(doll)
    return burst
