import json
import random
import tempfile
from pathlib import Path

from harness import COMMAND, measure, process


def payoffs(size: int, seed: int) -> list[list[int]]:
    source = random.Random(seed)
    return [[source.randint(1, 1000) for _ in range(size)] for _ in range(size)]


def opposed(size: int) -> dict[str, object]:
    """Nearly zero-sum, so that no equilibrium is pure or has a small support."""
    a = payoffs(size, 1)
    return {"A": a, "B": [[noise // 3 - x for x, noise in zip(*rows)] for rows in zip(a, payoffs(size, 2))]}


def solved(game: dict[str, object], *ask: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        path.write_text(json.dumps({"kind": "game", "ask": ask} | game))
        return process([*COMMAND, "solve", path, "--json"])


def main() -> None:
    measure("Zero-sum 200 × 200: value", solved({"A": payoffs(200, 1)}, "value"), most_megabytes=1000)
    measure("Nearly zero-sum 100 × 100: one equilibrium", solved(opposed(100), "equilibrium"))
    measure("Nearly zero-sum 200 × 200: dominance", solved(opposed(200), "dominance"))
    measure("Nearly zero-sum 30 × 30: best correlated equilibrium", solved(opposed(30), "correlated"))
