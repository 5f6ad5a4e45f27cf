"""The exact equilibrium of a hand between two players, whose values add up to a constant.

With p the chances of pushing and q those of calling, the small blind gains a · p + p M q over always folding. Against p
the big blind calls with each class whose entry of p M is negative, so the best p solves a linear program, and the dual
solution is q.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from exactgames.exact.programs import maximise
from exactgames.exact.values import as_integers
from exactgames.holdem.chances import Profile
from exactgames.holdem.classes import BOARDS, COMBOS, HANDS, NAMES, OPPOSING
from exactgames.holdem.showdowns import counts


def _form(values: Sequence[Fraction]) -> tuple[Any, Any, Fraction]:
    """a and M in whole numbers, and their unit; `values` are the small blind's, in the order of the `outcomes`."""
    steal, win, tie, lose, fold = values
    (stealing, *called), unit = as_integers([steal - fold, win - steal, tie - steal, lose - steal])
    combos = np.array(COMBOS, dtype=object)
    matrix = sum(table.astype(object) * gain for table, gain in zip(counts(), called)) * combos[:, None]
    return combos * (stealing * OPPOSING * BOARDS), matrix, unit / (HANDS * OPPOSING * BOARDS)


def equilibrium(values: Sequence[Fraction], forced: Sequence[bool]) -> Profile:
    """A player who is `forced` plays every hand."""
    (a, m, _), size = _form(values), len(NAMES)
    if any(forced):
        pushes = [True] * size if forced[0] else a + m.sum(axis=1) >= 0
        calls = [True] * size if forced[1] else m.sum(axis=0) <= 0
        return Profile(np.array([pushes, calls], dtype=bool).astype(int), 1)
    # The variables are p, and what the big blind takes from it with each class, in units of `scale`.
    scale = max(1, abs(m).max())
    taken = [dict(enumerate(-m[:, g])) | {size + g: -scale} for g in range(size)]
    best = maximise([*a, *[-scale] * size], [*taken, *({h: 1} for h in range(size))], [0] * size + [1] * size)
    assert best  # never pushing fits
    return Profile.of([best.x[:size], best.dual[:size]])


def regrets(values: Sequence[Fraction], forced: Sequence[bool], profile: Profile) -> list[Fraction]:
    """What each of the two would gain by the best reply."""
    (a, m, unit), (p, q), scale = _form(values), profile.rows.astype(object), profile.scale
    gains = (a * scale + m @ q, p), (-(p @ m), q)
    missed = [int(np.maximum(gain, 0).sum() * scale - gain @ played) for gain, played in gains]
    return [unit * (0 if fixed else each) / scale**2 for each, fixed in zip(missed, forced)]
