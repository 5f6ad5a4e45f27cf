"""Which signs a formula can take under assumptions. Importing this module loads SymPy.

A rational function's sign follows from those of its irreducible factors, so the question is which sign patterns of the
factors are consistent. That is decided exactly for one symbol and for linear factors. Otherwise each monomial counts as
a variable of its own, which can only fail to rule a pattern out: "impossible" is always proved, "possible" not always.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from math import prod

import sympy

from exactgames.exact import reals
from exactgames.exact.simplex import maximise
from exactgames.exact.values import Exact, Formula, plain, to_formula

_ALLOWED = {">": {1}, ">=": {0, 1}, "<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}}
_ANY = frozenset({-1, 0, 1})
Fact = tuple[Formula, frozenset[int]]  # a polynomial, and the signs that it may have


@lru_cache(maxsize=4096)
def _factored(formula: Formula) -> tuple[int, tuple[tuple[Formula, int], ...]]:
    """The sign of the constant, and the irreducible factors with their powers (negative below the line)."""
    sign, factors = 1, []
    for part, side in zip(sympy.fraction(sympy.cancel(sympy.together(formula))), (1, -1)):
        try:
            constant, found = sympy.factor_list(part) if part.free_symbols else (part, [])
        except sympy.PolificationFailed:  # as with 2^a
            constant, found = sympy.S.One, [(part, 1)]
        sign *= reals.sign(constant) or 0
        for factor, times in found:
            if factor.free_symbols:
                factors.append((factor, side * times))
            else:
                sign *= (reals.sign(factor) or 0) ** int(times)
    return sign, tuple(factors)


def _on_a_line(facts: Iterable[Fact], name: Formula) -> bool:
    """One symbol: try every root, and a point between each two."""
    facts = list(facts)
    roots = sorted({root for factor, _ in facts for root in sympy.real_roots(factor, name)}, key=lambda x: x.evalf(60))
    near = [sympy.Rational(str(root.evalf(60))) for root in roots] or [sympy.S.Zero]
    points = [near[0] - 1, *((a + b) / 2 for a, b in pairwise(near)), near[-1] + 1, *roots]
    return any(all((reals.sign(factor.subs(name, x)) or 0) in signs for factor, signs in facts) for x in points)


@lru_cache(maxsize=16384)
def _consistent(facts: frozenset[Fact]) -> bool:
    names = {name for factor, _ in facts for name in factor.free_symbols}
    if len(names) == 1 and all(
        f.is_polynomial() and sympy.Poly(f, *names).domain in (sympy.ZZ, sympy.QQ) for f, _ in facts
    ):
        return _on_a_line(facts, *names)
    # Each as (g, strict), meaning g > 0 or g ≥ 0.
    bounds = [(side * factor, 0 not in signs) for factor, signs in facts for side in (1, -1) if -side not in signs]
    linear = [bound for bound in bounds if all(term.is_Symbol or term == 1 for term in bound[0].as_coefficients_dict())]
    if len(linear) < len(bounds):
        bounds += [(sympy.expand(f * g), a and b) for (f, a), (g, b) in combinations_with_replacement(linear[:10], 2)]
        bounds += [(name**2, False) for name in names]
    rows = [(sympy.expand(g).as_coefficients_dict(), strict) for g, strict in bounds]
    terms = list({term for row, _ in rows for term in row if term != 1})
    # Make the least slack e of the strict bounds as large as possible; each free variable is a difference of two.
    matrix = [
        [*(side * plain(row.get(term, 0)) for term in terms for side in (1, -1)), Fraction(strict)]
        for row, strict in rows
    ]
    slack = [*[Fraction(0)] * (2 * len(terms)), Fraction(1)]
    best = maximise(slack, [*matrix, slack], [*(plain(row.get(sympy.S.One, 0)) for row, _ in rows), 1])
    return best is not None and best.value > 0


def _cases(
    formula: Formula, wanted: set[int], facts: dict[Formula, frozenset[int]]
) -> Iterator[dict[Formula, frozenset[int]]]:
    """The consistent ways to narrow the facts so that the formula has one of the wanted signs."""
    constant, factors = _factored(formula)
    if len(factors) == 1 and factors[0][1] == 1 and wanted != {-1, 1}:
        factor = factors[0][0]
        narrowed = facts | {factor: facts.get(factor, _ANY) & {constant * sign for sign in wanted}}
        if narrowed[factor] and _consistent(frozenset(narrowed.items())):
            yield narrowed
        return

    def branch(facts: dict[Formula, frozenset[int]], signs: list[int]) -> Iterator[dict[Formula, frozenset[int]]]:
        if len(signs) == len(factors):
            if constant * prod(sign ** abs(times) for sign, (_, times) in zip(signs, factors)) in wanted:
                yield facts
            return
        factor, times = factors[len(signs)]
        for sign in facts.get(factor, _ANY) - ({0} if times < 0 or 0 not in wanted else set()):
            narrowed = facts | {factor: frozenset({sign})}
            if narrowed == facts or _consistent(frozenset(narrowed.items())):
                yield from branch(narrowed, [*signs, sign])

    yield from branch(facts, [])


def possible(conditions: Sequence[Formula]) -> bool:
    """False only if the comparisons provably cannot all hold."""
    if sympy.false in conditions:
        return False
    pending = [(c.lhs - c.rhs, _ALLOWED[c.rel_op]) for c in conditions if c is not sympy.true]
    pending.sort(key=lambda condition: len(_factored(condition[0])[1]))

    def search(done: int, facts: dict[Formula, frozenset[int]]) -> bool:
        return done == len(pending) or any(search(done + 1, case) for case in _cases(*pending[done], facts))

    return search(0, {})


def signs_of(value: Exact, assumptions: Sequence[Formula]) -> set[int]:
    """The signs that cannot be ruled out."""
    formula = to_formula(value)
    if not formula.free_symbols:
        return {reals.sign(value) or 0}
    tests = {1: sympy.Gt, 0: sympy.Eq, -1: sympy.Lt}
    return {sign for sign, test in tests.items() if possible([*assumptions, test(formula, 0, evaluate=False)])}


def simplified(value: Exact, strict: bool, assumptions: Sequence[Formula]) -> Formula:
    """The condition value > 0 (or ≥ 0), without the factors whose sign is known. May be true or false."""
    signs = signs_of(value, assumptions)
    allowed = {1} if strict else {0, 1}
    if signs <= allowed or not signs & allowed:
        return sympy.true if signs <= allowed else sympy.false
    constant, factors = _factored(to_formula(value))
    rest = sympy.Integer(constant)
    for factor, times in factors:
        known = signs_of(factor, assumptions) - ({0} if times < 0 else set())
        rest *= known.pop() ** abs(times) if len(known) == 1 else factor**times
    compare = sympy.Gt if strict else sympy.Ge
    if (
        not sympy.expand(rest).is_Add
        or len([1 for factor in sympy.Mul.make_args(rest) if factor.free_symbols]) > 1
        or sympy.denom(rest) != 1
    ):
        condition = compare(rest, 0)
        return compare(0, -rest).reversed if rest.could_extract_minus_sign() else condition
    terms = sympy.expand(rest).args
    above = sympy.Add(*(term for term in terms if not term.could_extract_minus_sign()))
    condition = compare(above, sympy.expand(above - rest))
    return condition if above.free_symbols else condition.reversed
