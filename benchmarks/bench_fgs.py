import json
import tempfile
from pathlib import Path

from harness import COMMAND, measure, process

STACKS = {4: [5200, 3100, 1900, 2800], 6: [5200, 3100, 1900, 2800, 4300, 1400]}
TARGETS = {(6, 2): 5, (4, 3): 30}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, result = Path(folder) / "problem.json", Path(folder) / "result.json"
        for players, stacks in STACKS.items():
            for depth in (1, 2, 3):
                problem = {"kind": "fgs", "stacks": stacks, "payouts": [50, 30, 20], "blinds": [150, 300], "ante": 25}
                path.write_text(json.dumps(problem | {"depth": depth}))
                with result.open("w") as output:
                    used = process([*COMMAND, "solve", path, "--json"], output)
                answers = json.loads(result.read_text())["answers"]
                gain = float(answers["exploitability"]["decimal"])  # of a pool of 100, so in percent
                extra = (
                    f"; {'exact' if answers['equity'][0]['exact'] else 'bounded'} equities; exploitability {gain:.1g}%"
                )
                seconds = TARGETS.get((players, depth), 0)
                measure(f"{players} players, depth {depth}", used, extra, seconds, 2000 if seconds else 0)
