"""Each kind at ten times its usual size, through the command line: the usual answers, and for some the derivation."""

import json
import random
import tempfile
from pathlib import Path

from harness import COMMAND, measure, process

MOST_SECONDS, MOST_MEGABYTES = 10, 500


def problems():
    """The task, the problem, and whether it is derived too."""
    lots = random.Random(0)

    def numbers(count, most):
        return [lots.randint(1, most) for _ in range(count)]

    def matrix(size):
        return [numbers(size, 100) for _ in range(size)]

    table = {"stacks": [100 * each for each in numbers(90, 900)], "payouts": sorted(numbers(9, 5000), reverse=True)}
    roulette = {"kind": "ruin", "start": 1000, "target": 2000, "game": "european-roulette"}
    line = {str(x): {str(x - 1): "19/37", str(x + 1): "18/37"} for x in range(1, 200)}
    outcomes = [[value, "1/100"] for value in numbers(100, 1000)]
    return [
        ("icm, 90 players, 9 paid", {"kind": "icm", **table}, True),
        ("icm, 90 players, 30 paid", {"kind": "icm", **table, "payouts": list(range(3000, 0, -100))}, False),
        (
            "all-in, 90 players, 9 paid",
            {"kind": "all-in", **table, "hero": 1, "villain": 2, "hands": ["AKs", "QQ"]},
            True,
        ),
        (
            "fgs, 3 players with 100 to 200 big blinds, 2 hands",
            {"kind": "fgs", "stacks": [200, 300, 400], "payouts": [5, 3, 2], "blinds": [1, 2], "depth": 2},
            False,
        ),
        ("ruin, 1,000 to 2,000", roulette, True),
        ("ruin, 1,000 to 2,000, p as a symbol", roulette | {"game": None, "p": "p"}, True),
        ("ruin, 10⁹ to 2 × 10⁹", roulette | {"start": 10**9, "target": 2 * 10**9}, False),
        ("ruin, martingale, 500 to 1,000", roulette | {"start": 500, "target": 1000, "strategy": "martingale"}, True),
        ("chain, 200 states", {"kind": "chain", "transitions": line, "start": "100"}, True),
        ("game, zero-sum, 30 × 30", {"kind": "game", "A": matrix(30), "ask": ["value", "equilibrium"]}, True),
        ("game, 30 × 30", {"kind": "game", "A": matrix(30), "B": matrix(30), "ask": ["equilibrium"]}, True),
        ("lottery, 100 outcomes, log(x)", {"kind": "lottery", "outcomes": outcomes, "utility": "log(x)"}, True),
        ("moves, 1,000", {"kind": "moves", "moves": lots.choices("LR", k=1000)}, True),
    ]


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "problem.json")
        for task, problem, derived in problems():
            file.write_text(json.dumps(problem))
            for command in ("solve", "derive")[: 1 + derived]:
                measure(f"{command}: {task}", process([*COMMAND, command, file]), "", MOST_SECONDS, MOST_MEGABYTES)
