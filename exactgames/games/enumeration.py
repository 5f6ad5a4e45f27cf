"""All extreme equilibria of a two-player game, degenerate or not.

An extreme equilibrium pairs a vertex of each player's best-reply polyhedron, such that every strategy is unused or a
best reply (Avis, Rosenberg, Savani and von Stengel 2010). Only the polyhedron of the player with fewer strategies is
listed. Each of its vertices fixes a face of the other, which is mostly empty, and else mostly a point.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement, compress
from math import comb
from operator import add, ge, gt, mul, or_, sub
from typing import TypeAlias

from flint import fmpz_mat

from exactgames import limits, progress
from exactgames.exact.linalg import transposed
from exactgames.exact.values import as_integers, to_fmpq
from exactgames.games.bimatrix import Equilibrium, Matrix, Mix
from exactgames.games.cones import Budget, Ray, extreme_rays, holders, length_cost, members

_Whole: TypeAlias = Sequence[Sequence[int]]
_COMPARISONS = 1_000_000  # of two strategies, in the search for dominated ones
_TRIAL_STEPS = 800_000  # for a game that looks too large: ties or structure may leave it few vertices
_REMEDY = "ask for one `equilibrium` instead"
_ZERO = Fraction(0)


def _undominated(a: Matrix, b: Matrix) -> list[list[int]]:
    """Each player's strategies, less those that a short search finds strictly dominated by a pure one."""
    alive, left = [list(range(len(a))), list(range(len(a[0])))], _COMPARISONS
    if len(a) * len(a[0]) > _COMPARISONS:
        return alive
    own = [[[p.numerator if p.denominator == 1 else to_fmpq(p) for p in row] for row in side] for side in (a, zip(*b))]
    while True:
        before = list(alive)
        for player in 0, 1:
            payoffs = {i: [own[player][i][j] for j in alive[1 - player]] for i in alive[player]}
            left -= len(alive[0]) * len(alive[1]) // 10
            kept: list[int] = []
            for i in sorted(payoffs, key=payoffs.__getitem__, reverse=True):
                if left > 0 and any(all(map(gt, payoffs[k], payoffs[i])) for k in kept):
                    continue
                left -= len(kept)
                kept.append(i)
            alive[player] = sorted(kept)
        if alive == before:
            return alive


def expected_vertices(m: int, n: int) -> float:
    """About how many vertices the smaller polyhedron has if the payoffs are random; fitted to counts."""
    m, n = sorted((m, n))
    return float("inf") if m > 100 else sum(comb(m, k) * comb(n, k) ** 0.3 for k in range(1, m + 1))


class _Payoffs:
    """A player's payoffs as positive whole numbers, with a row for each of the player's strategies."""

    def __init__(self, own: Matrix, budget: Budget) -> None:
        cells = [payoff for row in own for payoff in row]
        denominators = sum(each.bit_length() for each in {payoff.denominator for payoff in cells})
        budget.spend(len(cells) * (0.5 + denominators / 2_000))
        whole, self._unit = as_integers(cells)
        self._shift, n = 1 - min(whole), len(own[0])
        self.rows = [[payoff + self._shift for payoff in whole[i : i + n]] for i in range(0, len(whole), n)]

    def earned(self, strategy: int, weights: dict[int, int]) -> Fraction:
        """The payoff, in the game's own units, against the mix in these proportions."""
        total = sum((self.rows[strategy][j] - self._shift) * weight for j, weight in weights.items())
        return Fraction(total * self._unit.numerator, sum(weights.values()) * self._unit.denominator)


def _promising(vertices: list[Ray], a: _Whole, budget: Budget) -> list[Ray]:
    """The vertices, less those that use rows which are dominated as long as the opponent keeps to best replies.

    Each comparison of one or two rows with one or two others is applied to all vertices at once, as bit sets.
    """
    m, n = len(a), len(a[0])
    if len(vertices) < m * m:
        return vertices
    having = holders([mask for _, mask in vertices], m + 1 + n)
    using, replying, hopeless = [~unused for unused in having[:m]], having[m + 1 :], 0
    singles = [(i, i) for i in range(m)]
    pairs = list(combinations_with_replacement(range(m), 2))
    sums = {(i, k): list(map(add, a[i], a[k])) for i, k in pairs}
    worse = pairs if len(vertices) > len(pairs) ** 2 else singles
    better = pairs if len(vertices) > m * len(pairs) else singles
    budget.spend(len(worse) * len(better) * n * (0.1 + len(vertices) / 60_000))
    for i, k in worse:
        users = using[i] & using[k]
        for rival in better:
            hopeless |= users & ~reduce(or_, compress(replying, map(ge, sums[i, k], sums[rival])), 0)
    return [vertices[i] for i in members(~hopeless & ((1 << len(vertices)) - 1))]


def _partners(a: _Whole, rows: list[int], columns: list[int], budget: Budget) -> Sequence[Sequence[int]]:
    """The extreme mixes on these columns, as proportions, against which all of these rows are best replies."""
    size = len(columns)
    block = [[a[i][j] for j in columns] for i in rows]
    if len(rows) == size:
        budget.spend(8 + size * size * length_cost(max(block[0]).bit_length() * size) / 3)
        try:
            solved, denominator = fmpz_mat(block).solve(fmpz_mat(size, 1, [1] * size)).numer_denom()
        except ZeroDivisionError:
            pass
        else:
            y, most = list(map(int, solved.entries())), int(denominator)
            fits = min(y) >= 0 and all(sum(map(mul, map(row.__getitem__, columns), y)) <= most for row in a)
            return [y] if fits else []
    others = ([row[j] for j in columns] for i, row in enumerate(a) if i not in rows)
    cuts = (list(map(sub, block[0], row)) for part in (block[1:], others) for row in part)
    return [y for y, _ in extreme_rays(size, cuts, budget, equations=len(rows) - 1)]


def _proportions(a: _Whole, b: _Whole, budget: Budget) -> Iterator[tuple[dict[int, int], dict[int, int]]]:
    """Both players' weights on their supports in each extreme equilibrium; each matrix has its player's rows."""
    m = len(a)
    # The cone of (x, v) in which no column earns more than v against x. Its rays are the vertices, and (0, 1).
    cuts = [[*(-payoff for payoff in column), 1] for column in b]
    rays = extreme_rays(m + 1, progress.tracked(cuts, "Best replies", len(cuts)), budget)
    vertices = _promising([ray for ray in rays if ray[1] >> m], a, budget)
    for vector, mask in progress.tracked(vertices, "Equilibria", len(vertices)):
        x, replies = {i: vector[i] for i in range(m) if vector[i]}, members(mask >> (m + 1))
        for y in _partners(a, list(x), replies, budget):
            yield x, {j: weight for j, weight in zip(replies, y) if weight}


def _mix(weights: dict[int, int], strategies: list[int], size: int) -> Mix:
    mix, total = [_ZERO] * size, sum(weights.values())
    for i, weight in weights.items():
        mix[strategies[i]] = Fraction(weight, total)
    return mix


def _budget(m: int, n: int, patient: bool) -> Budget:
    size = limits.GAME_VERTICES if patient else limits.GAME_VERTICES_UNASKED
    work = limits.GAME_WORK if patient else limits.GAME_WORK_UNASKED
    if (expected := expected_vertices(m, n)) > size.most:
        return Budget(_TRIAL_STEPS, size.error(expected, _REMEDY))
    return Budget(work.most, work.error(remedy=_REMEDY))


def extreme_equilibria(a: Matrix, b: Matrix, patient: bool = True) -> list[Equilibrium]:
    """Each extreme equilibrium once: smaller supports first, then those on earlier strategies.

    Unless `patient`, the lower limits hold, which allow about ten seconds.
    """
    shape, alive = (len(a), len(a[0])), _undominated(a, b)
    budget = _budget(len(alive[0]), len(alive[1]), patient)
    budget.spend(len(alive[0]) * len(alive[1]))
    reduced = [[[matrix[i][j] for j in alive[1]] for i in alive[0]] for matrix in (a, b)]
    first, second = _Payoffs(reduced[0], budget), _Payoffs(transposed(reduced[1]), budget)
    if len(alive[0]) <= len(alive[1]):
        pairs = _proportions(first.rows, second.rows, budget)
    else:
        pairs = ((x, y) for y, x in _proportions(second.rows, first.rows, budget))
    found = []
    for x, y in pairs:
        budget.spend(
            sum(shape) / 4 + (10 + len(x) + len(y)) * 2 * length_cost(max(*x.values(), *y.values()).bit_length())
        )
        mixes = [_mix(x, alive[0], shape[0]), _mix(y, alive[1], shape[1])]
        payoffs = [first.earned(min(x), y), second.earned(min(y), x)]
        chances = [-mix[names[i]] for mix, names, used in zip(mixes, alive, (x, y)) for i in used]
        found.append(((len(x) + len(y), list(x), list(y), chances), Equilibrium(mixes, payoffs)))
    return [equilibrium for _, equilibrium in sorted(found, key=lambda entry: entry[0])]
