"""Slow, plain definitions for two-player games."""

from fractions import Fraction
from itertools import chain, combinations


def _solution(rows):
    """The only solution of a square system whose last column is the right side, or None."""
    rows = [[Fraction(entry) for entry in row] for row in rows]
    for c in range(len(rows)):
        r = next((r for r in range(c, len(rows)) if rows[r][c]), None)
        if r is None:
            return None
        rows[c], rows[r] = rows[r], rows[c]
        lead = [entry / rows[c][c] for entry in rows[c]]
        rows = [lead if i == c else [u - row[c] * v for u, v in zip(row, lead)] for i, row in enumerate(rows)]
    return [row[-1] for row in rows]


def _earnings(own, mix):
    return [sum(payoff * chance for payoff, chance in zip(row, mix)) for row in own]


def _vertices(own):
    """The opponent's mixes at the corners of the player's best payoff, from every choice of tight constraints."""
    n = len(own[0])
    constraints = [[*row, -1, 0] for row in own] + [[i == j for j in range(n)] + [0, 0] for i in range(n)]
    points = filter(None, (_solution([*tight, [1] * n + [0, 1]]) for tight in combinations(constraints, n)))
    return {tuple(mix) for *mix, best in points if min(mix) >= 0 and max(_earnings(own, mix)) == best}


def _is_best_reply(own, mix, opponent):
    earnings = _earnings(own, opponent)
    return all(earned == max(earnings) for earned, chance in zip(earnings, mix) if chance)


def extreme_equilibria(a, b):
    """The pairs of vertices that are best replies to each other."""
    by_column = list(zip(*b))
    xs, ys = _vertices(by_column), _vertices(a)
    return {(x, y) for x in xs for y in ys if _is_best_reply(a, x, y) and _is_best_reply(by_column, y, x)}


def maximal_nash_subsets(pairs):
    """The pairs of sets of mixes that are all in equilibrium with each other, and to which no mix can be added."""
    xs, ys = ({pair[player] for pair in pairs} for player in (0, 1))
    found = set()
    for chosen in chain.from_iterable(combinations(xs, size + 1) for size in range(len(xs))):
        partners = frozenset(y for y in ys if all((x, y) in pairs for x in chosen))
        if partners and set(chosen) == {x for x in xs if all((x, y) in pairs for y in partners)}:
            found.add((frozenset(chosen), partners))
    return found
