"""Which start or target gives a certain chance, at one chip a game. Importing this module loads SymPy.

Start and target are linear in the unknown x. With u = r^x, de Moivre's formula is a quotient of polynomials in u, so
every solution is the logarithm of an algebraic number, and so is every peak. In a fair game the formula is such a
quotient in x itself.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, cmp_to_key

import sympy

from exactgames import limits
from exactgames.errors import InputError
from exactgames.exact import reals
from exactgames.exact.algebraic import real_roots
from exactgames.exact.values import Exact, Formula, digits_of, is_infinite, is_whole, plain, to_formula

_by_size = cmp_to_key(reals.compare)


@dataclass(frozen=True)
class Inverse:
    unknown: Formula
    start: Exact
    target: Exact | None
    ratio: Fraction  # q/p

    def __post_init__(self) -> None:
        for fortune in (self.start, self.target or 0):
            slope, offset = self._line(fortune)
            if not is_whole(slope) or not is_whole(offset):
                raise InputError(
                    f"start and target must be whole multiples of {self.unknown} plus whole numbers, as in "
                    f"2*{self.unknown} + 10"
                )
            limits.INVERSE_DEGREE.check(abs(slope))
            limits.WRITTEN_DIGITS.check(abs(offset) * digits_of(self.ratio))

    def _line(self, fortune: Exact) -> tuple[Exact, Exact]:
        fortune = to_formula(fortune)
        return plain(fortune.diff(self.unknown)), plain(fortune.subs(self.unknown, 0))

    @cached_property
    def ends(self) -> tuple[Exact, Exact]:
        """The range of x in which the start lies between 0 and the target."""
        lines = [self._line(self.start), *([] if self.target is None else [self._line(self.target - self.start)])]
        low = max((-offset / slope for slope, offset in lines if slope > 0), default=-sympy.oo)
        high = min((-offset / slope for slope, offset in lines if slope < 0), default=sympy.oo)
        if reals.compare(low, high) >= 0 or any(offset <= 0 for slope, offset in lines if not slope):
            raise InputError(f"for no {self.unknown} does the start lie between 0 and the target")
        return low, high

    @cached_property
    def u(self) -> Formula:
        return self.unknown if self.ratio == 1 else sympy.Dummy("u", positive=True)

    @cached_property
    def formula(self) -> Formula:
        """The chance of winning, in terms of u."""
        if self.target is None and self.ratio >= 1:
            return sympy.S.Zero
        if self.ratio == 1:
            return sympy.cancel(to_formula(self.start) / to_formula(self.target))

        def term(fortune: Exact) -> Formula:
            slope, offset = self._line(fortune)
            return 1 - to_formula(self.ratio ** int(offset)) * self.u ** int(slope)

        return sympy.cancel(term(self.start) / (1 if self.target is None else term(self.target)))

    def u_at(self, x: Exact) -> Formula:
        return to_formula(x) if self.ratio == 1 else to_formula(self.ratio) ** to_formula(x)

    def _x_at(self, u: Exact) -> Exact:
        if self.ratio == 1:
            return u
        ratio, u = (self.ratio, u) if self.ratio > 1 else (1 / self.ratio, plain(1 / u))
        exact = sympy.log(to_formula(u), evaluate=False) / sympy.log(to_formula(ratio), evaluate=False)
        near = Fraction(reals.rounded(exact, 30)).limit_denominator(12) if u != 1 else Fraction(0)
        is_rational = abs(near) * digits_of(ratio) < limits.WRITTEN_DIGITS.most and reals.indistinguishable(exact, near)
        return (
            near
            if u == 1 or (is_rational and plain(to_formula(u) ** near.denominator) == ratio**near.numerator)
            else exact
        )

    def _zeros(self, formula: Formula) -> list[tuple[Exact, Exact]]:
        """Each (x, u) in range at which a quotient of polynomials in u is 0, by rising x."""
        low, high = self.ends
        roots = [
            u for u in real_roots(sympy.numer(sympy.cancel(formula)), self.u) if self.ratio == 1 or reals.sign(u) == 1
        ]
        inside = [(x, u) for u in roots if reals.compare(low, x := self._x_at(u)) <= 0 <= reals.compare(high, x)]
        return sorted(
            ((x, u) for x, u in inside if self.target is None or self._target_at(x) != 0),
            key=lambda pair: _by_size(pair[0]),
        )

    def _target_at(self, x: Exact) -> Exact:
        slope, offset = self._line(self.target)
        return slope * x + offset

    def solutions(self, chance: Fraction) -> list[tuple[Exact, Exact]]:
        return self._zeros(self.formula - to_formula(chance))

    def at_end(self, x: Exact) -> Exact:
        u = self.u_at(x)
        return plain(sympy.limit(self.formula, self.u, u) if is_infinite(u) or u == 0 else self.formula.subs(self.u, u))

    def extremes(self) -> list[Exact]:
        """The chance at both ends of the range and at every turning point, by rising size."""
        peaks = [plain(self.formula.subs(self.u, to_formula(u))) for _, u in self._zeros(self.formula.diff(self.u))]
        return sorted([*map(self.at_end, self.ends), *peaks], key=_by_size)
