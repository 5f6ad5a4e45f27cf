from fractions import Fraction
from random import Random

from bench_field import monte_carlo_seconds
from harness import compare, seconds
from pokerkit import calculate_icm

import exactgames as eg


def field(players: int, paid: int, smallest: int, largest: int) -> tuple[list[int], list[int]]:
    random = Random(players)
    return [random.randint(smallest, largest) for _ in range(players)], [
        1_000_000 // place for place in range(1, paid + 1)
    ]


def equities(stacks: list[int], payouts: list[int]) -> list[object]:
    return eg.Tournament(stacks=stacks, payouts=payouts).equity()


def subset_recursion(stacks: list[int], payouts: list[int]) -> list[Fraction]:
    """The usual exact method: carry forward the chance that each set of players takes the top places."""
    n = len(stacks)
    reached, values = [Fraction(1)] + [Fraction(0)] * (2**n - 1), [Fraction(0)] * n
    for placed in range(2**n - 1):
        rest = [i for i in range(n) if not placed >> i & 1]
        per_chip = reached[placed] / sum(stacks[i] for i in rest)
        for i in rest:
            chance = per_chip * stacks[i]
            reached[placed | 1 << i] += chance
            values[i] += chance * payouts[n - len(rest)]
    return values


def main() -> None:
    stacks, payouts = field(9, 9, 10_000, 1_000_000)
    theirs = seconds(lambda: tuple(calculate_icm(payouts, stacks)), 3)
    compare("9 players, exact", seconds(lambda: equities(stacks, payouts)), "PokerKit, floats", theirs, 50)

    stacks, payouts = field(12, 12, 10_000, 1_000_000)
    theirs = seconds(lambda: subset_recursion(stacks, payouts), 1)
    compare("12 players, exact", seconds(lambda: equities(stacks, payouts)), "subset recursion in Fraction", theirs, 50)

    stacks, payouts = field(100, 15, 10, 400)
    ours = seconds(lambda: equities(stacks, payouts), 3)
    compare("100 players, 15 paid, exact", ours, "Monte Carlo of 1,000 players", monte_carlo_seconds(), 2)
