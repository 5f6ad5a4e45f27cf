"""Equilibria from the indifference equations, tried on every pair of supports of equal size.

That finds all equilibria of a nondegenerate game.
"""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from flint import fmpq_mat

from exactgames import limits
from exactgames.exact.linalg import transposed
from exactgames.exact.values import to_fmpq
from exactgames.games.bimatrix import Equilibrium, Matrix, Mix, against, outcome, spread, support


def _equalising(own: Matrix, replies: Sequence[int], used: Sequence[int]) -> Mix | None:
    """The opponent's mix on `used` against which all of `replies`, and nothing better, are best."""
    rows = [[*(to_fmpq(own[i][j]) for j in used), -1] for i in replies] + [[1] * len(used) + [0]]
    try:
        *chances, _ = fmpq_mat(rows).solve(fmpq_mat([[0]] * len(replies) + [[1]])).entries()
    except ZeroDivisionError:
        return None
    mix = spread(chances, used, len(own[0]))
    payoffs = against(own, mix)
    return mix if min(mix) >= 0 and payoffs[replies[0]] == max(payoffs) else None


def equilibria(a: Matrix, b: Matrix) -> tuple[list[Equilibrium], bool]:
    """The equilibria, and whether the game is nondegenerate, so that they are all."""
    m, n, by_column = len(a), len(a[0]), transposed(b)
    limits.SUPPORT_PAIRS.check(comb(m + n, m))
    found: list[Equilibrium] = []
    complete = True
    for size in range(1, min(m, n) + 1):
        for rows in combinations(range(m), size):
            for columns in combinations(range(n), size):
                x, y = _equalising(by_column, columns, rows), _equalising(a, rows, columns)
                for own, mix in ((by_column, x), (a, y)):
                    if mix and (payoffs := against(own, mix)).count(max(payoffs)) > len(support(mix)):
                        complete = False
                if x and y and outcome(a, b, x, y) not in found:
                    found.append(outcome(a, b, x, y))
    return found, complete
