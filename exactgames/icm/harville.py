"""Exact Malmuth-Harville equities and finishing chances, for positive stacks."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from flint import fmpq, fmpz

from exactgames.exact.values import as_integers, to_fmpq, to_fraction
from exactgames.icm import subsets


def equities(stacks: Sequence[Fraction], prizes: Sequence[Fraction]) -> list[Fraction]:
    chips, _ = as_integers(list(stacks))
    amounts, unit = as_integers(list(prizes))
    sums = subsets.reciprocal_sums(chips, subsets.weights(amounts, len(chips)))
    return [to_fraction(total * to_fmpq(stack * unit)) for stack, total in zip(chips, sums)]


def finish(stacks: Sequence[Fraction], places: int) -> list[list[Fraction]]:
    """Each player's chances of the first `places` places: the equities for a prize of 1 on one place alone."""
    chips, _ = as_integers(list(stacks))
    n = len(chips)
    by_size = [subsets.reciprocal_sums(chips, [0] * size + [1]) for size in range(places)]
    rows = []
    for stack, sums in zip(chips, zip(*by_size)):
        common = fmpz(1)
        for total in sums:
            common = common.lcm(total.q)
        tops = [stack * total.p * (common // total.q) for total in sums]
        signed = (sum((-1) ** (k - j) * comb(n - 1 - j, k - j) * tops[j] for j in range(k + 1)) for k in range(places))
        rows.append([to_fraction(fmpq(top, common)) for top in signed])
    return rows
