import json
import tempfile
from pathlib import Path
from random import Random

from harness import COMMAND, measure, process


def main() -> None:
    random = Random(1)
    a, b = ([[random.randint(1, 1000) for _ in range(200)] for _ in range(200)] for _ in range(2))
    tasks = {
        "Value and optimal strategies, zero-sum 200 × 200": {"A": a, "ask": ["value", "equilibrium"]},
        "One equilibrium, 200 × 200": {"A": a, "B": b, "ask": ["equilibrium"]},
    }
    with tempfile.TemporaryDirectory() as folder:
        for task, keys in tasks.items():
            (path := Path(folder) / "game.json").write_text(json.dumps({"kind": "game"} | keys))
            measure(task, process([*COMMAND, "solve", path, "--json"]))
