"""What SymPy lacks: powers that stay unevaluated, a quick identity test, and printing of very long integers.

Importing this module loads SymPy.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

import sympy
from flint import fmpz
from sympy.printing.str import StrPrinter

from exactgames.errors import LimitError
from exactgames.exact.quotients import Quotients
from exactgames.exact.values import Exact, Formula, plain, to_formula


class Held(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """The positive base of a power too long to write out. Arithmetic leaves it alone, and `evalf` sees through it."""

    is_commutative = True
    is_positive = True

    def _eval_evalf(self, prec: int) -> Formula:
        return self.args[0]._eval_evalf(prec)

    def doit(self, **hints: object) -> Formula:
        return self


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, number: Formula) -> str:
        return str(fmpz(number.p)) if number.q == 1 else f"{fmpz(number.p)}/{fmpz(number.q)}"

    _print_Integer = _print_Rational

    def _as_ordered_terms(self, total: Formula, order: str | None = None) -> list[Formula]:
        """w - g, where SymPy would write -g + w."""
        terms: list[Formula] = super()._as_ordered_terms(total, order)
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return [first, *(term for term in terms if term is not first)]

    def _print_Mul(self, product: Formula) -> str:
        """(w - g)/w, where SymPy would write -(g - w)/w."""
        sign, factors = product.as_coeff_mul()
        differences = [f for f in factors if f.is_Add and any(term.could_extract_minus_sign() for term in f.args)]
        if sign.is_negative and differences:
            turned = [-factor if factor is differences[0] else factor for factor in factors]
            product = sympy.Mul(*[-sign] * (sign != -1), *turned, evaluate=False)
        return str(super()._print_Mul(product) if product.is_Mul else self._print(product))

    def _print_Exp1(self, _: Formula) -> str:
        return "exp(1)"  # a bare E would read back as a symbol


def formula_text(formula: Formula) -> str:
    return str(_Printer().doprint(formula))


@lru_cache(maxsize=4096)
def tidy(value: Exact) -> Exact:
    """The shorter of a formula's factored and expanded forms."""
    if isinstance(value, Fraction | int) or value.has(Held, sympy.Piecewise, sympy.CRootOf, sympy.oo):
        return plain(value)
    if value.has(sympy.Function, sympy.Min, sympy.Max) or any(p.exp.free_symbols for p in value.atoms(sympy.Pow)):
        return plain(value)
    if not value.free_symbols:
        if any(abs(p.exp) > 8 and p.base.is_Add for p in value.atoms(sympy.Pow)):
            return plain(value)  # multiplied out, it would have few signs but long numbers
        return plain(min(sympy.expand(sympy.radsimp(value)), value, key=sympy.count_ops))
    field = Quotients([value])
    try:
        reduced = field.into(value)
    except LimitError:
        return value
    if reduced.terms > 400:
        return value
    forms = [to_formula(field.factored(reduced)), field.expanded(reduced), value]
    return plain(min(forms, key=lambda form: sympy.count_ops(form) + 2 * str(form).count("(-")))


def _irreducibles(base: Formula) -> Iterator[tuple[Formula, int]]:
    """The factors of a positive base, with multiplicity. Signs are dropped, as |ab| = |a| |b|."""
    for part, sign in zip(sympy.fraction(sympy.together(base)), (1, -1)):
        try:
            content, factors = sympy.factor_list(part) if part.free_symbols else (part, [])
        except sympy.PolificationFailed:  # as with a power of a fraction inside a sum
            content, factors = sympy.S.One, [(part, 1)]
        primes = sympy.factorrat(abs(content), limit=10_000).items() if content.is_Rational else [(content, 1)]
        yield from ((sympy.sympify(factor), sign * times) for factor, times in (*primes, *factors))


def _generic(formula: Formula) -> Formula:
    """Powers and logarithms as products and sums of independent symbols, so that algebra alone decides."""
    generators: dict[Any, Formula] = {}

    def generator(*key: object) -> Formula:
        return generators.setdefault(key, sympy.Dummy(positive=True))

    def rewrite(node: Formula) -> Formula:
        if isinstance(node, sympy.log):
            return sum(times * generator("log", factor) for factor, times in _irreducibles(node.args[0]))
        if isinstance(node.base, Held):
            return sympy.Mul(
                *(
                    generator(f, abs(node.exp)) ** (k * sympy.sign(node.exp))
                    for f, k in _irreducibles(node.base.args[0])
                )
            )
        result = sympy.S.One
        for term, coefficient in sympy.expand(node.exp).as_coefficients_dict().items():
            if term == 1:
                result *= node.base**coefficient
            else:
                for factor, times in _irreducibles(node.base):
                    result *= generator(factor, term) ** (times * coefficient)
        return result

    def is_opaque(node: Formula) -> bool:
        if node.is_Pow:
            return isinstance(node.base, Held) or (not node.exp.is_Rational and node.base.is_negative is not True)
        return isinstance(node, sympy.log)

    return formula.replace(is_opaque, rewrite)


def identical(left: Exact, right: Exact) -> bool:
    """Whether two formulas are provably the same. Bases of symbolic powers count as positive."""
    left, right = to_formula(left), to_formula(right)
    if left == right:
        return True
    if left.has(sympy.oo) or right.has(sympy.oo):
        return False
    difference = _generic(left - right)
    field = Quotients([difference])
    reduced = field.into(difference)
    # Radicals are no independent variables, so what is left may still cancel.
    return not reduced or (not all(v.is_Symbol for v in field.variables) and sympy.expand(field.expanded(reduced)) == 0)


def sample_points(symbols: Sequence[Formula], assumptions: Sequence[Formula] = ()) -> Iterator[dict[Formula, Formula]]:
    """Seeded small rational points that satisfy the assumptions, simple ones first."""
    random = Random(0)
    names = sorted({*symbols, *(s for condition in assumptions for s in condition.free_symbols)}, key=str)
    for attempt in count():
        if attempt > 4000:
            return
        size = 6 + attempt // 8
        point = {
            name: sympy.Rational(random.randint(1 if attempt < 600 else -size, size), random.choice((1, 1, 5, 7, size)))
            for name in names
        }
        try:
            if all(condition.xreplace(point) == sympy.true for condition in assumptions):
                yield point
        except TypeError:  # a comparison with a value that is undefined at this point
            continue
