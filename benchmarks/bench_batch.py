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
    with tempfile.TemporaryDirectory() as folder:

        def verified(count: int, jobs: int) -> tuple[float, float]:
            path, rng = Path(folder, f"{count}.jsonl"), random.Random(0)
            if not path.exists():
                with path.open("w") as file:
                    file.writelines(json.dumps(claim(rng)) + "\n" for _ in range(count))
            return process([*COMMAND, "verify", path, "--json", "--locale=en", f"--jobs={jobs}"])

        few, one, two = verified(10_000, 2), verified(100_000, 1), verified(100_000, 2)
    measure("`verify`, 10,000 claims, two jobs (largest process)", few)
    for name, used in (("one job", one), ("two jobs (largest process)", two)):
        measure(f"`verify`, 100,000 claims, {name}", used, most_megabytes=round(1.1 * few[1]))
    compare("100,000 claims, two jobs", two[0], "one job", one[0], 1.6)
