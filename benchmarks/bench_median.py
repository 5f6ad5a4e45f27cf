import numpy as np
from harness import compare, seconds

import exactgames as eg


def by_stepping(start: int, target: int, p: float) -> int:
    """The distribution of the fortune in floats, game by game, until half of it has left the table."""
    chances, games, left = np.zeros(target + 1), 0, 1.0
    chances[start] = 1
    while left > 0.5:
        chances[1:-1] = p * chances[:-2] + (1 - p) * chances[2:]
        games += 1
        left = chances.sum()
    return games


def main() -> None:
    def ours() -> object:
        return eg.Ruin(start=1000, target=2000, game="european-roulette").median()

    assert ours() == by_stepping(1000, 2000, 18 / 37) == 36_330
    theirs = seconds(lambda: by_stepping(1000, 2000, 18 / 37), 3)
    compare("Proven median duration, 1,000 to 2,000 on red", seconds(ours, 3), "stepping in NumPy floats", theirs, 1)
