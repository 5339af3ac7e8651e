"""The Gymnasium environment `tilefall/Match3-v0`. docs/python.md describes it."""

from typing import Any

import gymnasium
import numpy as np

from ._arguments import integer, seed_value
from ._encoding import Encoding, Mask, Observation
from ._episodes import DEFAULT_LEVEL, RENDER_MODES, Episodes, Frame, OnIllegal, Reward
from ._game import Game
from ._level import LevelLike

__all__ = ["Match3Env"]


class Match3Env(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One match-3 game at a time. An episode terminates when the level is won or lost.

    Args:
        level: A `Level`, a dict, a file or the name of a shipped level.
        reward: "progress" is the rise in the mean share of the goals that is done, which sums to 1
            over a win; "score" is the move's points; "win" is 1 for the winning move.
        on_illegal: A masked action changes nothing. With "ignore" it earns `illegal_reward`, and
            `max_illegal` in a row truncate the episode; with "raise" it is a ValueError.
        render_mode: "ansi" or "rgb_array".
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        level: LevelLike = DEFAULT_LEVEL,
        *,
        reward: Reward = "progress",
        on_illegal: OnIllegal = "ignore",
        illegal_reward: float = 0,
        max_illegal: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = Episodes(
            level,
            1,
            reward=reward,
            on_illegal=on_illegal,
            illegal_reward=illegal_reward,
            max_illegal=max_illegal,
            render_mode=render_mode,
        )
        self.encoding: Encoding = self._episodes.encoding
        self.render_mode = render_mode
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.action_count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, starts `Game(level, seed)`; without, the next game that follows from it."""
        seed = None if seed is None else seed_value(seed)
        super().reset(seed=seed)
        self._episodes.reset([(0, seed)], self.np_random)
        board, remaining, mask = self.encoding._new_arrays()
        self._episodes.native.observe([0], board, remaining, mask)
        info = {"action_mask": mask, "illegal": False, "is_success": False, "score": 0}
        return {"board": board, "remaining": remaining}, info

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays one swap. Every array that it returns is new."""
        board, remaining, mask = self.encoding._new_arrays()
        reward, terminated, truncated, illegal, won, score = self._episodes.native.step_one(
            integer("action", action), board, remaining, mask
        )
        info = {"action_mask": mask, "illegal": illegal, "is_success": won, "score": score}
        return {"board": board, "remaining": remaining}, reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """True for each legal action. All false only once the game is over."""
        return self._episodes.masks()

    def game(self) -> Game:
        """A copy of the game so far, to inspect, replay or save."""
        return self._episodes.game(0)

    def render(self) -> Frame | None:
        return None if self.render_mode is None else self._episodes.frame(0, self.render_mode)
