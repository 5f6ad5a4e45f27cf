"""Mistakes in writing a number down, whatever it stands for."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from exactgames.exact.values import Bounded, Record, Value, has_symbols, is_infinite, leaves
from exactgames.problems.base import Problem
from exactgames.problems.results import is_quantity
from exactgames.verification.mistakes.base import mistake, require, scaled


def _times(problem: Problem, answer: str, factor: Fraction) -> Iterator[Any]:
    right, unit = problem.value_of(answer), problem.answers[answer].unit
    if (isinstance(right, list) and all(isinstance(each, Record) for each in right)) or isinstance(right, Record):
        yield _with_mixes_times(right, factor)
    else:
        numbers = [each for each in leaves(right) if is_quantity(each)]
        small = all(isinstance(each, Fraction) and abs(each) <= 1 for each in numbers)
        require(unit == "chance" or (unit != "count" and small))
    yield scaled(right, lambda number: number * factor)


def _with_mixes_times(right: Any, factor: Fraction) -> Any:
    if isinstance(right, list):
        return [_with_mixes_times(each, factor) for each in right]
    require("strategies" in right)
    return type(right)(**{**right, "strategies": scaled(right.strategies, lambda chance: chance * factor)})


@mistake(
    "percent-for-fraction",
    "",
    "The figure is 100 times too large: it is a percentage, but has no percent sign.",
    "Der Wert ist hundertmal zu groß: Es ist eine Prozentzahl, der das Prozentzeichen fehlt.",
)
def percent_for_fraction(problem: Problem, answer: str) -> Any:
    return _times(problem, answer, Fraction(100))


@mistake(
    "fraction-for-percent",
    "",
    "The figure is 100 times too small, as when a fraction gets a percent sign without being multiplied by 100.",
    "Der Wert ist hundertmal zu klein, etwa weil ein Anteil ohne Umrechnung als Prozentzahl geschrieben wurde.",
)
def fraction_for_percent(problem: Problem, answer: str) -> Any:
    return _times(problem, answer, Fraction(1, 100))


def _cut(number: Value, places: int) -> Value:
    if is_infinite(number):
        return number
    number = number.value if isinstance(number, Bounded) else number
    return Fraction(math.trunc(number * 10**places), 10**places)


@mistake(
    "truncation",
    "",
    "The figures are truncated: the remaining digits were cut off instead of rounded.",
    "Die übrigen Stellen wurden abgeschnitten, statt zu runden.",
    human=False,  # as an option of an exercise, it could not be told from the right one
)
def truncation(problem: Problem, answer: str) -> Iterator[Any]:
    right = problem.value_of(answer)
    require(not has_symbols(*leaves(right)) and problem.answers[answer].unit != "count")
    for places in (2, 3, 4, 5, 6, 1):
        yield scaled(right, lambda number: _cut(number, places))  # noqa: B023
