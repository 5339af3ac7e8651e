"""Times the package against its baselines, turn about in one run, and prints Markdown tables.

Usage: speed.py TIME_IN_CPP [WORD], where WORD picks the tables whose titles hold it.
"""

import importlib.util
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import tilefall

Lap = Callable[[], float]

RANDOM = np.random.default_rng(2027)
TEXTBOOK = runpy.run_path(str(Path(__file__).parents[2] / "examples/solutions/crush.py"))


def jelly_level(side: int) -> tilefall.Level:
    layers = {"board": ["." * side] * side, "jelly": ["2" * side] * side}
    return tilefall.Level({"colors": 5, "moves": 30, "goals": [{"type": "jelly"}], **layers})


def duration(seconds: float) -> str:
    return f"{seconds * 1e9:.0f} ns" if seconds < 1e-6 else f"{seconds * 1e6:.2f} µs"


def race(work: str, target: float | None, baseline: Lap, ours: Lap, laps: int = 7) -> None:
    """Each lap gives the seconds of one unit of the same work. The first only warms up."""
    times = [(baseline(), ours()) for _ in range(laps + 1)][1:]
    ratio = statistics.median(theirs / mine for theirs, mine in times)
    medians = " | ".join(duration(statistics.median(side)) for side in zip(*times, strict=True))
    goal = "" if target is None else f"{target:g}x" + " (missed)" * (ratio < target)
    print(f"| {work} | {medians} | {ratio:.2f}x | {goal} |", flush=True)


def in_cpp(*arguments: object) -> float:
    return float(subprocess.check_output([sys.argv[1], *map(str, arguments)]))


def vector_lap(count: int, side: int, **options: Any) -> Lap:
    """Only `step` is timed, not the choice of actions. Steps that only reset are not counted."""
    envs = gymnasium.make_vec("tilefall/Match3-v0", count, level=jelly_level(side), **options)

    def lap() -> float:
        _, info = envs.reset(seed=int(RANDOM.integers(2**32)))
        seconds, moves = 0.0, 0
        for _ in range(62):
            mask = info["action_mask"]
            actions = (mask * RANDOM.integers(1, 256, mask.shape, np.uint8)).argmax(axis=1)
            moves += int(mask.any(axis=1).sum())
            start = time.perf_counter()
            _, _, _, _, info = envs.step(actions)
            seconds += time.perf_counter() - start
        return seconds / moves

    return lap


def single_lap(env: Any, legal: Callable[[Any], Any], episodes: int) -> float:
    seconds, moves = 0.0, 0
    for _ in range(episodes):
        _, info = env.reset()
        over = False
        while not over:
            actions = legal(info)
            action = actions[RANDOM.integers(len(actions))]
            start = time.perf_counter()
            _, _, over, _, info = env.step(action)
            seconds += time.perf_counter() - start
            moves += 1
    return seconds / moves


def vector_environments() -> None:
    race("1,024 of 9x9, specials and jelly", 3, in_cpp, vector_lap(1024, 9))
    same_step = vector_lap(1024, 9, autoreset_mode="SameStep")
    race("the same, with same-step autoreset", None, in_cpp, same_step, 3)
    race("the same, on every core", None, in_cpp, vector_lap(1024, 9, threads=0), 3)
    race("16 of 9x9", None, in_cpp, vector_lap(16, 9), 3)
    race("16,384 of 9x9", None, in_cpp, vector_lap(16384, 9), 1)
    race("1,024 of 16x16, against 9x9", None, in_cpp, vector_lap(1024, 16), 1)


def single_environment() -> None:
    if not importlib.util.find_spec("tile_match_gym"):
        print("| not measured: tile-match-gym is not installed | | | | |")
        return
    their_class = importlib.import_module("tile_match_gym.tile_match_env").TileMatchEnv
    theirs = their_class(9, 9, 5, 30, ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"])
    ours = gymnasium.make("tilefall/Match3-v0", level=jelly_level(9))
    race(
        "9x9, specials and (here only) jelly",
        30,
        partial(single_lap, theirs, lambda info: info["effective_actions"], 3),
        partial(single_lap, ours, lambda info: np.flatnonzero(info["action_mask"]), 50),
    )


def seconds_each(work: Callable[[Any], object], items: list[Any]) -> float:
    start = time.perf_counter()
    for item in items:
        work(item)
    return (time.perf_counter() - start) / len(items)


def batch(count: int, side: int, dtype: str) -> None:
    boards = RANDOM.integers(1, 6, (count, side, side)).astype(dtype)
    with tempfile.NamedTemporaryFile() as file:
        boards.astype(np.int32).tofile(file.name)
        race(
            f"{count:,} of {side}x{side}, {dtype}",
            0.83,
            lambda: in_cpp(file.name, *boards.shape) / count,
            lambda: seconds_each(tilefall.crush, [boards]) / count,
            5,
        )


def batches() -> None:
    for dtype in ("int32", "int64", "uint8"):
        batch(20_000, 9, dtype)
    batch(500, 50, "int32")
    batch(500, 50, "int64")


def one_list(rows: int, cols: int, count: int) -> None:
    boards = RANDOM.integers(1, 6, (count, rows, cols))
    race(
        f"{rows}x{cols}, 5 kinds",
        20,
        lambda: seconds_each(TEXTBOOK["Solution"]().candyCrush, boards.tolist()),
        lambda: seconds_each(tilefall.crush, boards.tolist()),
    )


def lists() -> None:
    one_list(10, 5, 300)
    one_list(9, 9, 200)
    one_list(50, 50, 3)


def main() -> None:
    for title, baseline, rows in (
        ("Vector environment, one move", "C++ array engine", vector_environments),
        ("Single environment, one move", "tile-match-gym", single_environment),
        ("NumPy batch, one board", "C++ call, in place", batches),
        ("List of lists, one board", "Textbook in Python", lists),
    ):
        if "".join(sys.argv[2:]) in title:
            print(f"\n| {title} | {baseline} | tilefall | Ratio | Target |\n|---|--:|--:|--:|--:|")
            rows()


if __name__ == "__main__":
    main()
