import sys
from pathlib import Path

from harness import COMMAND, compare, process


def main() -> None:
    gallery = Path(__file__).parent.parent / "derivations"

    def best(arguments: list[str]) -> float:
        return min(process(arguments)[0] for _ in range(9))

    sympy = best([sys.executable, "-c", "import sympy"])
    for name in ("four-players", "double-on-red", "strong-corner"):
        compare(
            f"`solve {name}.toml`, whole process",
            best([*COMMAND, "solve", gallery / f"{name}.toml"]),
            "`import sympy`",
            sympy,
            1,
        )
