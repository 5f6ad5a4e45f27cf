"""The catalogue of typical mistakes, for diagnosing a failed claim and for the wrong options of an exercise.

A kind's mistakes are the `Mistake`s that its module here holds, in the order in which they stand there.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from exactgames.problems.kinds import KINDS, kind_named
from exactgames.verification.mistakes import general
from exactgames.verification.mistakes.base import Mistake

__all__ = ["Mistake", "catalogue", "listing"]


@cache
def catalogue(kind: str) -> Sequence[Mistake]:
    """The kind's own mistakes, and then those that can be made anywhere."""
    problem = kind_named(kind)
    own = import_module(f"{__name__}.{KINDS[problem.kind][0]}")
    held = (each for module in (own, general) for each in vars(module).values())
    found = (one for each in held for one in (each if isinstance(each, tuple) else (each,)) if isinstance(one, Mistake))
    return tuple(each for each in found if any(map(each.affects, problem.answers)))


def listing(lang: str = "en") -> list[tuple[str, str, str]]:
    """A row for each mistake: its name, the kinds that it belongs to (or "all"), and its sentence."""
    kinds: dict[Mistake, list[str]] = {}
    for kind in KINDS:
        for each in catalogue(kind):
            kinds.setdefault(each, []).append(kind)
    return [
        (each.name, ", ".join(names) if each.answers else "all", each.described(lang))
        for each, names in sorted(kinds.items(), key=lambda pair: not pair[0].answers)
    ]
