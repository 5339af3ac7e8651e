"""Every step of a case: as data, as text, and as a picture in a notebook."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, overload

from . import _core
from ._boards import Board, Lines, Moves, crush_options, one_board, plain

Step = dict[str, Any]


class Steps(Sequence[Step]):
    """A sequence of dicts, one a step. `print` draws it as text, and a notebook as a picture.

    `result` holds how the case ends, under the keys of `crush_details` or `crane_details`.
    """

    def __init__(self, write: Callable[[str], str]) -> None:
        self._write = write
        self.result: dict[str, Any] = json.loads(write("json"))
        self._steps: list[Step] = self.result.pop("steps")

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    def svg(self) -> str:
        """The picture. Raises ValueError for a case that is too large to draw."""
        return self._write("svg")

    def __str__(self) -> str:
        return self._drawn("text") or repr(self)

    def __repr__(self) -> str:
        return f"<tilefall.Steps: {len(self)}>"

    def _repr_svg_(self) -> str | None:
        return self._drawn("svg")

    def _drawn(self, form: str) -> str | None:
        try:
            return self._write(form)
        except ValueError:  # too large to draw
            return None


# The extension's own functions do not pickle, so a Steps holds one of these.
def _write_crush(rows: list[list[int]], min_run: int, lines: int, form: str) -> str:
    return _core.explain_crush(rows, min_run, lines, form)


def _write_crane(rows: list[list[int]], columns: list[int], form: str) -> str:
    return _core.explain_crane(rows, columns, form)


def explain_crush(board: Board, *, min_run: int = 3, lines: Lines = "both") -> Steps:
    """Each step has `removed`, as [row, col] pairs, and `board`, after the fall."""
    rows = _core.rows_of(one_board(board))
    return Steps(partial(_write_crush, rows, *crush_options(min_run, lines)))


def explain_crane(board: Board, moves: Moves) -> Steps:
    """Each step has `column`, `row`, `doll` (0 for none), `burst` and `basket`."""
    rows, columns = _core.rows_of(one_board(board)), _core.moves_of(plain(moves, "moves"))
    return Steps(partial(_write_crane, rows, columns))
