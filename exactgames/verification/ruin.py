"""Textbooks write q for the chance of losing a game, so a claimed formula may too."""

from exactgames.exact.values import Formula, has_symbols, leaves, to_formula
from exactgames.problems.ruin import Ruin


def shorthand(problem: Ruin) -> tuple[tuple[str, Formula], ...]:
    if not problem.walk.is_simple or not has_symbols(problem.walk.q):
        return ()
    given = leaves([getattr(problem, name) for name in problem.inputs])
    taken = {str(name) for each in given for name in getattr(each, "free_symbols", ())}
    return () if "q" in taken else (("q", to_formula(problem.walk.q)),)
