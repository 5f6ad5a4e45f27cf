"""Equilibria of a game in symbols, each with the conditions under which it holds. Importing this module loads SymPy.

SymPy solves the indifference equations for each pair of supports. What remains are inequalities: the chances are
positive, and no other strategy does better. Those that the assumptions settle are dropped, and so is a profile that
they rule out.
"""

from collections.abc import Sequence
from itertools import combinations, product

import sympy

from exactgames import limits
from exactgames.exact import signs
from exactgames.exact.linalg import transposed
from exactgames.exact.symbolic import tidy
from exactgames.exact.values import Exact, Formula, to_formula
from exactgames.games.bimatrix import ConditionalEquilibrium, Matrix, Mix, against, outcome, spread


def equalising(own: Matrix, replies: Sequence[int], used: Sequence[int]) -> Mix | None:
    """The one mix on `used` against which all of `replies` earn the same, if there is just one."""
    if len(used) == 1:
        return spread([1], used, len(own[0]))
    if len(used) == 2:  # one linear equation, which is not worth the general solver
        first, second = (to_formula(own[replies[0]][j] - own[replies[1]][j]) for j in used)
        gap = tidy(second - first)
        return spread([tidy(second / gap), tidy(-first / gap)], used, len(own[0])) if gap != 0 else None
    chances, payoff = sympy.symbols(f":{len(used)}", cls=sympy.Dummy), sympy.Dummy()
    equations = [sum(to_formula(own[i][j]) * chance for j, chance in zip(used, chances)) - payoff for i in replies]
    for *solution, _ in sympy.linsolve([*equations, sum(chances) - 1], [*chances, payoff]):
        if not any(value.has(*chances, payoff) for value in solution):
            return spread([tidy(value) for value in solution], used, len(own[0]))
    return None


class _Vertex:
    """A mix, the opponent's replies that earn the same against it, and the conditions for these to be the best."""

    def __init__(self, own: Matrix, mix: Mix, reply: int, used: Sequence[int], assumptions: Sequence[Formula]) -> None:
        payoffs = against(own, mix)
        gaps = [tidy(payoffs[reply] - payoff) for payoff in payoffs]
        self.mix, self.used = mix, set(used)
        self.replies = {i for i, gap in enumerate(gaps) if signs.signs_of(gap, assumptions) == {0}}
        self.conditions = [signs.simplified(mix[j], True, assumptions) for j in used]
        self.conditions += [signs.simplified(gap, False, assumptions) for gap in gaps]
        self.may_tie: list[Exact] = [gap for i, gap in enumerate(gaps) if i not in self.replies]


def _vertices(own: Matrix, assumptions: Sequence[Formula]) -> list[_Vertex]:
    found: dict[object, _Vertex] = {}
    for size in range(1, min(len(own), len(own[0])) + 1):
        for used, replies in product(combinations(range(len(own[0])), size), combinations(range(len(own)), size)):
            if (mix := equalising(own, replies, used)) and all(mix[j] != 0 for j in used):
                vertex = _Vertex(own, mix, replies[0], used, assumptions)
                if signs.possible([*assumptions, *vertex.conditions]):
                    found.setdefault((tuple(mix), frozenset(vertex.replies)), vertex)
    return list(found.values())


def _needed(conditions: list[Formula], assumptions: Sequence[Formula]) -> list[Formula]:
    """Without those that follow from the rest; the longest are tried first."""
    kept = sorted(dict.fromkeys(c for c in conditions if c is not sympy.true), key=sympy.count_ops)
    for condition in kept[::-1]:
        others = [other for other in kept if other != condition]
        if not signs.possible([*assumptions, *others, condition.negated]):
            kept = others
    return kept


def equilibria(a: Matrix, b: Matrix, assumptions: Sequence[Formula]) -> tuple[list[ConditionalEquilibrium], bool]:
    """The extreme equilibria, and whether no further ones can appear where payoffs happen to tie."""
    limits.SYMBOLIC_CELLS.check(len(a) * len(a[0]), "put in numbers")
    rows, columns = _vertices(transposed(b), assumptions), _vertices(a, assumptions)
    found = []
    for x, y in product(rows, columns):
        conditions = [*x.conditions, *y.conditions]
        if x.used <= y.replies and y.used <= x.replies and signs.possible([*assumptions, *conditions]):
            payoffs = [tidy(payoff) for payoff in outcome(a, b, x.mix, y.mix).payoffs]
            found.append(ConditionalEquilibrium([x.mix, y.mix], payoffs, _needed(conditions, assumptions)))
    ties = (
        signs.possible([*assumptions, *vertex.conditions, sympy.Eq(to_formula(gap), 0, evaluate=False)])
        for vertex in (*rows, *columns)
        for gap in vertex.may_tie
    )
    return found, not any(ties)
