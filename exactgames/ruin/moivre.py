"""The same stake in every game: de Moivre's closed forms, in numbers or symbols.

In symbols the formulas are those for p ≠ q, unless the two are the same expression.
"""

from fractions import Fraction
from functools import cached_property

from exactgames.exact.values import Exact, Value, is_whole, plain, power
from exactgames.ruin import distribution
from exactgames.ruin.walk import Play, Walk


class TimidPlay(Play):
    """A simple walk strictly between 0 and a target. `a` and `n` are the start and the target counted in stakes."""

    def __init__(self, walk: Walk, start: Exact, target: Exact, stake: Exact = 1) -> None:
        super().__init__(walk, start, target)
        self.stake, self.a, self.n = stake, plain(start / stake), plain(target / stake)

    @property
    def fair(self) -> bool:
        return bool(self.walk.edge == 0)

    def ratio_power(self, exponent: Exact) -> Exact:
        """(q/p)^exponent. Where the target's power stays a formula, so does every other long one."""
        ratio = plain(self.walk.q / self.walk.p)
        held = is_whole(self.n) and is_whole(exponent) and exponent > 20 and self.n != 2 * self.a
        return power(ratio, exponent, like=self.n if held else None)

    @cached_property
    def _win(self) -> Exact:
        if self.fair:
            return plain(self.a / self.n)
        if self.walk.p == 0 or self.walk.q == 0:
            return Fraction(self.walk.q == 0)
        if self.n == 2 * self.a:
            return plain(1 / (1 + self.ratio_power(self.a)))
        return plain((1 - self.ratio_power(self.a)) / (1 - self.ratio_power(self.n)))

    def win(self) -> Exact:
        return self._win

    def duration(self) -> Exact:
        if self.fair:
            return plain(self.a * (self.n - self.a) / (1 - self.walk.tie))
        return plain((self.a - self.n * self._win) / self.walk.edge)

    def wagered(self) -> Exact:
        return plain(self.stake * self.duration())

    def loss(self) -> Exact:
        return plain(self.start - self.target * self._win)

    def within(self, games: int, exact: bool = True) -> tuple[Value, Value]:
        return distribution.within(self.walk, int(self.a), int(self.n), games, exact)

    def quantile(self, level: Fraction) -> int:
        return distribution.quantile(self.walk, int(self.a), int(self.n), level)
