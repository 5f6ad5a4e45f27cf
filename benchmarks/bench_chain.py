import json
import tempfile
from fractions import Fraction
from pathlib import Path

import icepool
from harness import COMMAND, compare, measure, process, seconds

import exactgames as eg


def ruin(target: int) -> dict[str, object]:
    """Even bets at roulette, with nothing to tell the solver that the chain is a walk."""
    rows = {str(x): {str(x + 1): "18/37", str(x - 1): "19/37"} for x in range(1, target)}
    return {"transitions": rows, "start": str(target // 2)}


def with_icepool(target: int) -> Fraction:
    bet = icepool.Die({1: 18, -1: 19})
    ends = icepool.Die([target // 2]).map(lambda x: x + bet if 0 < x < target else x, repeat="inf")
    return ends.probability(target)


def main() -> None:
    problem = ruin(200)
    assert eg.Chain(**problem).absorption()["200"] == with_icepool(200)
    ours = seconds(lambda: eg.Chain(**problem).absorption(), 20)
    compare("Ruin as a chain of 200 states, absorption", ours, "icepool", seconds(lambda: with_icepool(200), 3), 50)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "chain.json"
        path.write_text(json.dumps({"kind": "chain"} | ruin(10_000)))
        used = process([*COMMAND, "solve", path, "--json"])
    measure("10,000 states: absorption, duration and variance", used, most_megabytes=1000)
