import json
import random
import tempfile
from fractions import Fraction
from pathlib import Path

from harness import COMMAND, compare, measure, process


def claim(rng: random.Random) -> dict[str, object]:
    """A small problem with one right claim, from a formula of its own."""
    a, b = rng.randint(1, 20), rng.randint(1, 20)
    if rng.random() < 0.5:
        equity = 30 + 40 * a / (a + b)
        return {"kind": "icm", "stacks": [a, b], "payouts": [70, 30], "claims": {"equity": {"1": f"{equity:.4f}"}}}
    ratio = Fraction(19, 18)
    win = (ratio**a - 1) / (ratio ** (a + b) - 1)
    return {"kind": "ruin", "start": a, "target": a + b, "p": "18/37", "claims": {"win": f"{float(win):.6f}"}}


def main() -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        used = {}
        for count in (10_000, 100_000):
            path = Path(folder, f"{count}.jsonl")
            with path.open("w") as file:
                file.writelines(json.dumps(claim(rng)) + "\n" for _ in range(count))
            for jobs in (1, 2):
                used[count, jobs] = process([*COMMAND, "verify", path, "--json", "--locale=en", f"--jobs={jobs}"])
    for jobs in (1, 2):
        measure(f"`verify --jobs {jobs}`, 10,000 claims", used[10_000, jobs])
        flat = round(1.1 * used[10_000, jobs][1])
        measure(f"`verify --jobs {jobs}`, 100,000 claims", used[100_000, jobs], most_megabytes=flat)
    compare("100,000 claims, two jobs", used[100_000, 2][0], "one job", used[100_000, 1][0], 1.6)
