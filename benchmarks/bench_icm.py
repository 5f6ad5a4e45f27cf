from random import Random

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


def main() -> None:
    stacks, payouts = field(9, 9, 10_000, 1_000_000)
    theirs = seconds(lambda: tuple(calculate_icm(payouts, stacks)), 3)
    compare("9 players, exact", seconds(lambda: equities(stacks, payouts)), "PokerKit, floats", theirs, 50)
