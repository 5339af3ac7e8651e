"""What the single and the vector environment share: spaces, seeding, rendering and pickling."""

from collections.abc import Iterable
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _core
from ._arguments import choice, integer, real, thread_count
from ._encoding import Encoding, Mask
from ._game import Game
from ._level import LevelLike

Reward = Literal["progress", "score", "win"]
OnIllegal = Literal["ignore", "raise"]
Frame = str | NDArray[np.uint8]

DEFAULT_LEVEL = "03-jelly-bowl"
RENDER_MODES = ("ansi", "rgb_array")


class Episodes:
    """The games of some environments, in C++."""

    def __init__(
        self,
        level: LevelLike,
        count: int,
        *,
        reward: Reward,
        on_illegal: OnIllegal,
        illegal_reward: float,
        max_illegal: int,
        render_mode: str | None,
        autoreset: bool = False,
        threads: int = 1,
    ) -> None:
        if render_mode is not None:
            choice("render_mode", render_mode, RENDER_MODES)
        self.encoding = Encoding(level)
        self.count = integer("num_envs", count, 1)
        self.started = False
        self._options = (
            choice("reward", reward, ("progress", "score", "win")),
            real("illegal_reward", illegal_reward),
            integer("max_illegal", max_illegal, 1),
            choice("on_illegal", on_illegal, ("ignore", "raise")) == 1,
            autoreset,
            thread_count(threads),
        )
        self._native = self._create()

    def _create(self) -> _core.Environments:
        return _core.Environments(self.encoding.level._native, self.count, *self._options)

    @property
    def native(self) -> _core.Environments:
        if not self.started:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._native

    def observation_space(self) -> spaces.Space[Any]:
        highest = np.array(list(_core.PLANES.values()), np.uint8).reshape(-1, 1, 1)
        board = spaces.Box(0, np.broadcast_to(highest, self.encoding.board_shape), dtype=np.uint8)
        remaining = spaces.Box(0, 1, (len(Encoding.shares),), np.float32)
        return spaces.Dict({"board": board, "remaining": remaining})

    def reset(self, seeds: Iterable[tuple[int, int | None]], random: np.random.Generator) -> None:
        """Takes pairs of an index and a seed. `random` stands in for a first seed not given."""
        for index, seed in seeds:
            if seed is None and not self.started:
                seed = int(random.integers(2**53))
            self._native.reset(index, seed)
        self.started = True

    def masks(self, *count: int) -> Mask:
        masks = np.empty((*count, self.encoding.action_count), np.bool_)
        self.native.write_masks(masks)
        return masks

    def game(self, index: int) -> Game:
        return Game._wrap(self.native.episode(integer("index", index, 0, self.count - 1))[0])

    def frame(self, index: int, render_mode: str) -> Frame:
        game = self.game(index)
        return game.picture(color=True) if render_mode == "ansi" else game.pixels()

    def __getstate__(self) -> dict[str, Any]:
        episodes = map(self._native.episode, range(self.count))
        pasts = [(replay.seed, replay.swaps(), rest) for replay, *rest in episodes]
        return vars(self) | {"_native": pasts}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._native = self._create()
        for index, (seed, swaps, rest) in enumerate(state["_native"]):
            self._native.restore(index, Game(self.encoding.level, seed, swaps)._replay, *rest)
