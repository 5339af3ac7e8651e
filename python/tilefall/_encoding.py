"""Games as arrays and swaps as actions, as the environments have them. This needs no Gymnasium."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import integer
from ._game import Position, Swap, swap_numbers
from ._level import LevelLike, as_level

Observation = dict[str, NDArray[Any]]
Mask = NDArray[np.bool_]


class Encoding:
    """The observations and actions of one level. Levels of one size have the same layout."""

    planes: tuple[str, ...] = tuple(_core.PLANES)
    """The names of the planes of `observation["board"]`."""

    shares: tuple[str, ...] = tuple(_core.SHARES)
    """The names of the items of `observation["remaining"]`."""

    def __init__(self, level: LevelLike) -> None:
        self.level = as_level(level)
        self._native = _core.Encoding(self.level._native)
        self.action_count = self._native.action_count
        self.board_shape = len(self.planes), self.level.rows, self.level.cols

    def swap_of(self, action: int) -> Swap:
        """First come the swaps with the cell to the right, row by row; then with the one below."""
        return self._native.swap_of(integer("action", action))

    def action_of(self, swap: Sequence[int]) -> int:
        """The action of a swap, in either direction."""
        return self._native.action_of(swap_numbers(swap))

    def observe(self, position: Position) -> tuple[Observation, Mask]:
        """The observation and the action mask that an environment would give for a game."""
        if not isinstance(position, Position):
            raise TypeError(f"observe takes a Game or a Position, not {type(position).__name__}")
        if position.level is not self.level and position.level != self.level:
            raise ValueError("the game is of another level")
        board, remaining, mask = self._new_arrays()
        self._native.observe(position._state, board, remaining, mask)
        return {"board": board, "remaining": remaining}, mask

    def _new_arrays(self, *count: int) -> tuple[NDArray[np.uint8], NDArray[np.float32], Mask]:
        return (
            np.empty(count + self.board_shape, np.uint8),
            np.empty((*count, len(self.shares)), np.float32),
            np.empty((*count, self.action_count), np.bool_),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.level,)
