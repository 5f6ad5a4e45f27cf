"""One fast field for a set of values: flint's rationals for numbers, SymPy's rational functions for symbols."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from exactgames.exact.values import Exact, is_formula, plain, to_fmpq, to_formula


class Field(NamedTuple):
    into: Callable[[Exact], Any]
    back: Callable[[Any], Exact]


def field_of(values: Iterable[Exact]) -> Field:
    formulas = [value for value in values if is_formula(value)]
    if not formulas:
        return Field(to_fmpq, plain)
    import sympy

    from exactgames.exact.symbolic import tidy

    domain, _ = sympy.construct_domain([*formulas, sympy.Rational(1, 2)], field=True)
    return Field(
        lambda value: domain.from_sympy(to_formula(value)),
        lambda element: Fraction(element) if isinstance(element, int) else tidy(domain.to_sympy(element)),
    )
