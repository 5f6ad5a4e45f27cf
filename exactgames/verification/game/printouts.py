"""The equilibria in the output of gambit-enummixed and lrsnash."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from exactgames.errors import InputError

_LRSNASH = re.compile(r"[12](\s+-?[0-9]+(/[0-9]+)?)+")


def _counted(cells: list[str], count: int, line: int) -> list[str]:
    if len(cells) != count:
        raise InputError(f"line {line} has {len(cells)} numbers, where this game needs {count}")
    return cells


def equilibria_in(printout: str, shape: Sequence[int]) -> list[Any]:
    """Gambit writes `NE,` and all chances. lrsnash writes blocks: mixes of player 2, then the one of player 1 that goes
    with each of them, and every line ends in the other player's payoff."""
    found: list[Any] = []
    waiting: list[list[str]] = []
    for number, line in enumerate(map(str.strip, printout.splitlines()), start=1):
        if line.startswith("NE,"):
            cells = _counted([cell.strip() for cell in line.rstrip(",").split(",")[1:]], sum(shape), number)
            found.append([cells[start:end] for start, end in pairwise([0, *accumulate(shape)])])
        elif _LRSNASH.fullmatch(line):
            player, *cells = line.split()
            _counted(cells, shape[int(player) - 1] + 1, number)
            cells = [cell if "/" in cell else f"{cell}/1" for cell in cells]  # whole numbers are exact here
            if player == "2":
                waiting.append(cells)
            else:
                found += [{"strategies": [cells[:-1], y[:-1]], "payoffs": [y[-1], cells[-1]]} for y in waiting]
                waiting = []
    if not found:
        raise InputError("holds no equilibrium as gambit-enummixed or lrsnash print them")
    return found
