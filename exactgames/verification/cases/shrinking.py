"""Steps towards simpler numbers and lists. Each halves the distance, so a failure shrinks in few runs."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactgames.exact.values import leaves
from exactgames.verification.cases.family import Inputs


def size(inputs: Inputs) -> tuple[int, int]:
    """What every step must lower, so that shrinking ends: the number of entries, then their height."""

    def height(leaf: object) -> int:
        if not re.fullmatch(r"-?\d+(/\d+)?", str(leaf)):
            return len(str(leaf))
        number = Fraction(str(leaf))
        return 2 * (abs(number.numerator) + number.denominator) + (number < 0)

    entries = list(leaves(inputs))
    return len(entries), sum(map(height, entries))


def numbers(given: Any, least: int = 0) -> Iterator[Fraction]:
    """Simpler numbers, none nearer to zero than `least`."""
    number = Fraction(given)
    whole, sign = int(abs(number)), -1 if number < 0 else 1
    digits = len(str(whole))
    found = [least, least + 1, least + 2, 10 ** (digits // 2), 10 ** (digits - 1), whole // 2]
    found += [whole - whole % 10 ** (digits - 1), whole - whole // 4, whole - whole // 16, whole - 1, whole]
    yield from (Fraction(sign * each) for each in dict.fromkeys(found) if least <= each < abs(number))
    if number < 0:
        yield -number
    elif 0 < number < least:
        yield Fraction(least)


def probabilities(given: Any) -> Iterator[Fraction]:
    """Simpler chances strictly between 0 and 1, the last of them as near one half as this one, but for a digit."""
    chance, half = Fraction(given), Fraction(1, 2)
    found = [half, Fraction(1, 3), Fraction(2, 3), *(chance.limit_denominator(most) for most in (5, 10, 100))]
    side = 1 if chance > half else -1
    found += [half + Fraction(side, 10**digits) for digits in range(2, len(str(chance.denominator)))]
    return (each for each in dict.fromkeys(found) if 0 < each < 1 and each.denominator < chance.denominator)


def without(items: Sequence[Any], position: int) -> list[Any]:
    return [*items[:position], *items[position + 1 :]]


def replaced(items: Sequence[Any], position: int, item: Any) -> list[Any]:
    return [*items[:position], item, *items[position + 1 :]]


def lacking(inputs: Inputs, *keys: str) -> Iterator[Inputs]:
    """The problem without each of the keys in turn."""
    return ({name: value for name, value in inputs.items() if name != key} for key in keys if key in inputs)


def rescaled(given: Sequence[Any]) -> Iterator[list[Fraction]]:
    """All numbers at once, in the same order: as their ranks, in lowest terms, and cut to a few digits."""
    values = list(map(Fraction, given))
    ranks = sorted({Fraction(0)} | {abs(value) for value in values})
    yield [Fraction(ranks.index(abs(value)) * (-1 if value < 0 else 1)) for value in values]
    if top := ranks[-1]:
        unit = Fraction(math.gcd(*(x.numerator for x in values)), math.lcm(*(x.denominator for x in values)))
        for step in (unit, top / 10, top / 100, 10, 2):
            yield [Fraction(math.ceil(value / step)) for value in values]


def entries(given: Sequence[Any], least: int = 0) -> Iterator[list[Any]]:
    """The list with one number made simpler."""
    return (replaced(given, i, number) for i, entry in enumerate(given) for number in numbers(entry, least))
