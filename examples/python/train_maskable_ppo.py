"""Trains sb3-contrib's MaskablePPO on a small level, and playtests it against the built-in bots.

pip install '.[gymnasium]' sb3-contrib
python examples/python/train_maskable_ppo.py
"""

import argparse

import gymnasium
import tilefall
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

LEVEL = tilefall.Level(
    {
        "name": "Twelve reds",
        "colors": 4,
        "moves": 6,
        "specials": False,
        "board": ["....."] * 5,
        "goals": [{"type": "collect", "color": 1, "count": 12}],
    }
)


def train(steps: int) -> MaskablePPO:
    envs = make_vec_env(lambda: gymnasium.make("tilefall/Match3-v0", level=LEVEL), n_envs=64)
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=3,
        learning_rate=2e-3,
        gamma=0.5,  # most of what a swap earns, it earns at once
        seed=1,
        device="cpu",
    )
    return model.learn(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO on a small match-3 level.")
    parser.add_argument("--steps", type=int, default=400_000)
    torch.set_num_threads(1)
    model = train(parser.parse_args().steps)
    encoding = tilefall.Encoding(LEVEL)

    def ppo(position: tilefall.Position) -> tilefall.Swap:
        observation, mask = encoding.observe(position)
        action, _ = model.predict(observation, action_masks=mask, deterministic=True)
        return encoding.swap_of(int(action))

    bots: list[tilefall.Bot] = ["random", ppo, "greedy"]
    print(tilefall.format_reports(tilefall.playtest(LEVEL, bot, plays=2000) for bot in bots))


if __name__ == "__main__":
    main()
