# LeetCode 723, Candy Crush. docs/algorithms.md walks through it.
class Solution:
    def candyCrush(self, board: list[list[int]]) -> list[list[int]]:
        while crushed := self.find_runs(board):
            for row, col in crushed:
                board[row][col] = 0
            self.drop(board)
        return board

    # Every longer run is made of overlapping triples, so looking for triples is enough.
    def find_runs(self, board: list[list[int]]) -> set[tuple[int, int]]:
        rows, cols = len(board), len(board[0])
        found = set()
        for row in range(rows):
            for col in range(cols):
                candy = board[row][col]
                if candy == 0:
                    continue
                if col + 2 < cols and candy == board[row][col + 1] == board[row][col + 2]:
                    found.update([(row, col), (row, col + 1), (row, col + 2)])
                if row + 2 < rows and candy == board[row + 1][col] == board[row + 2][col]:
                    found.update([(row, col), (row + 1, col), (row + 2, col)])
        return found

    def drop(self, board: list[list[int]]) -> None:
        for col in range(len(board[0])):
            landing = len(board) - 1
            for row in reversed(range(len(board))):
                candy = board[row][col]
                if candy != 0:
                    board[row][col] = 0
                    board[landing][col] = candy
                    landing -= 1
