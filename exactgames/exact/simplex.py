"""Linear programs in exact arithmetic: the simplex method with Bland's rule against cycling."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from exactgames.exact.values import to_fmpq, to_fraction

Row = Sequence[Fraction | int]


class Optimum(NamedTuple):
    value: Fraction
    x: list[Fraction]
    dual: list[Fraction]


class _Dictionary:
    """Each basic variable, and last the objective, as row[-1] - Σ row[j] · (nonbasic variable j)."""

    def __init__(self, rows: list[list[fmpq]], basic: list[int], nonbasic: list[int]) -> None:
        self.rows, self.basic, self.nonbasic = rows, basic, nonbasic

    def pivot(self, r: int, c: int) -> None:
        inverse = 1 / self.rows[r][c]
        self.rows[r][c] = fmpq(1)
        leading = self.rows[r] = [entry * inverse for entry in self.rows[r]]
        for i, row in enumerate(self.rows):
            if i != r and (factor := row[c]):
                row[c] = fmpq(0)
                self.rows[i] = [entry - factor * lead for entry, lead in zip(row, leading)]
        self.basic[r], self.nonbasic[c] = self.nonbasic[c], self.basic[r]

    def improve(self, barred: int | None = None) -> None:
        """Pivot until the last row is optimal: by the steepest column while that gains, else by Bland's rule."""
        stalled = False
        while entering := [c for c, cost in enumerate(self.rows[-1][:-1]) if cost < 0 and self.nonbasic[c] != barred]:
            c = (
                min(entering, key=self.nonbasic.__getitem__)
                if stalled
                else min(entering, key=self.rows[-1].__getitem__)
            )
            ratios = [
                (row[-1] / row[c], name, r) for r, (row, name) in enumerate(zip(self.rows, self.basic)) if row[c] > 0
            ]
            if not ratios:
                raise ArithmeticError("the linear program is unbounded")
            step, _, r = min(ratios)
            stalled = step == 0
            self.pivot(r, c)


def maximise(objective: Row, rows: Sequence[Row], bounds: Row) -> Optimum | None:
    """The largest objective · x with rows · x ≤ bounds and x ≥ 0, which must be bounded; None if no x fits."""
    n, m, helper = len(objective), len(rows), -1
    table = [[*map(to_fmpq, row), fmpq(-1), to_fmpq(bound)] for row, bound in zip(rows, bounds)]
    table.append([*(-to_fmpq(cost) for cost in objective), fmpq(0), fmpq(0)])
    dictionary = _Dictionary(table, list(range(n, n + m)), [*range(n), helper])
    if min(bounds, default=0) < 0:  # first find a feasible basis, by driving a slack common to all rows to 0
        table.append([fmpq(0)] * n + [fmpq(1), fmpq(0)])
        dictionary.pivot(min(range(m), key=bounds.__getitem__), n)
        dictionary.improve()
        if table.pop()[-1] < 0:
            return None
        assert helper in dictionary.nonbasic  # having the lowest number, it leaves at the first tie
    dictionary.improve(barred=helper)
    primal = {name: row[-1] for name, row in zip(dictionary.basic, table)}
    dual = dict(zip(dictionary.nonbasic, table[-1]))
    return Optimum(
        to_fraction(table[-1][-1]),
        [to_fraction(primal.get(j, fmpq(0))) for j in range(n)],
        [to_fraction(dual.get(n + i, fmpq(0))) for i in range(m)],
    )
