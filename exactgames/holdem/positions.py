"""The positions that the next hands can lead to, each once, and what a hand's end is worth to every seat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from typing import Any, TypeVar

from exactgames.holdem.hand import Blinds, Stacks, next_seats, outcomes, stacks_after
from exactgames.icm.valuation import places_of_the_out

T = TypeVar("T")


@cache
def estimated_size(seats: int, depth: int) -> tuple[int, int]:
    """The positions to be solved if none repeats, and their pairs of players, by which the work grows."""
    if seats < 2 or depth == 0:
        return 0, 0
    pairs = comb(seats, 2)
    same, fewer = estimated_size(seats, depth - 1), estimated_size(seats - 1, depth - 1)
    return 1 + (seats + 2 * pairs) * same[0] + pairs * fewer[0], pairs + (seats + 2 * pairs) * same[1] + pairs * fewer[
        1
    ]


@dataclass(frozen=True)
class Rules:
    """`prizes` has one for each seat of the first hand; without them a chip is worth `chip`."""

    blinds: Blinds
    prizes: Sequence[Fraction] | None
    chip: Fraction

    def forced(self, stacks: Stacks) -> list[bool]:
        """Whom the blind or the ante has put all-in."""
        return [bet == chips for bet, chips in zip(self.blinds.posted(stacks), stacks)]

    def ends(self, stacks: Stacks) -> Iterator[Stacks]:
        posted = self.blinds.posted(stacks)
        return (stacks_after(stacks, posted, outcome) for outcome in outcomes(len(stacks)))

    def levels(self, stacks: Stacks, depth: int) -> list[list[Stacks]]:
        """The positions before each hand, and last those after the final one."""
        found = [[stacks]]
        for _ in range(depth):
            ends = (after for position in found[-1] if len(position) > 1 for after in self.ends(position))
            found.append(list(dict.fromkeys(tuple(after[seat] for seat in next_seats(after)) for after in ends)))
        return found

    def end_values(
        self, stacks: Stacks, value_of: Callable[[Stacks], Sequence[T]], number: Callable[[Fraction], T]
    ) -> list[list[T]]:
        """[outcome][seat], from the values of the positions that follow. `number` converts the prize of who is out."""
        table = []
        for after in self.ends(stacks):
            seats = next_seats(after)
            row: list[Any] = [None] * len(after)
            for seat, value in zip(seats, value_of(tuple(after[seat] for seat in seats))):
                row[seat] = value
            for seat, places in places_of_the_out(after, stacks).items() if len(seats) < len(after) else ():
                won = (self.prizes or ())[places.start : places.stop]
                row[seat] = number(won[0] if len(won) == 1 else sum(won, Fraction(0)) / len(places))
            table.append(row)
        return table
