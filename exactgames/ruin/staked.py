"""Any staking rule, as an absorbing chain on the positions that it can reach. Bold play reaches few, whatever the
target.
"""

from collections import deque
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactgames import limits
from exactgames.exact.fields import field_of
from exactgames.exact.linalg import FirstStepSystem, balanced_sum
from exactgames.exact.values import Exact, Value
from exactgames.ruin import stepping
from exactgames.ruin.staking import Position, Staking
from exactgames.ruin.walk import Play


class StakedPlay(Play):
    def __init__(self, staking: Staking, start: int) -> None:
        super().__init__(staking.walk, Fraction(start), Fraction(staking.target))
        self.staking, self.first = staking, Position(start)
        self.field = field_of(self.walk.steps.values())

    @cached_property
    def moves(self) -> dict[Position, dict[Position, Any]]:
        """The chances of the next position, for each one in which play goes on, in the order they are met."""
        chances = {step: self.field.into(chance) for step, chance in self.walk.steps.items()}
        moves: dict[Position, dict[Position, Any]] = {}
        queue = deque([self.first])
        while queue:
            position = queue.popleft()
            if position not in moves and not self.staking.is_over(position):
                moves[position] = {self.staking.after(position, step): chance for step, chance in chances.items()}
                queue.extend(moves[position])
                if len(moves) > limits.RUIN_STATES.most:
                    raise limits.RUIN_STATES.error(remedy="count in larger chips")
        return moves

    @cached_property
    def _system(self) -> FirstStepSystem[Position]:
        return FirstStepSystem(self.moves)

    @cached_property
    def _visits(self) -> dict[Position, Any]:
        return self._system.visits(self.first)

    @cached_property
    def _endings(self) -> dict[int, Any]:
        """The chance of each final fortune."""
        ways: dict[int, list[Any]] = {}
        for position, row in self.moves.items():
            for following, chance in row.items():
                if following not in self.moves:
                    ways.setdefault(following.fortune, []).append(self._visits[position] * chance)
        return {fortune: balanced_sum(terms) for fortune, terms in ways.items()}

    def endings(self) -> dict[int, Exact]:
        return {fortune: self.field.back(chance) for fortune, chance in sorted(self._endings.items())}

    def _next_game_wins(self) -> dict[Position, Any]:
        target = self.staking.target
        return {x: sum(chance for y, chance in row.items() if y.fortune >= target) for x, row in self.moves.items()}

    def from_each(self, quantity: str) -> dict[Position, Any]:
        """`win`, `duration` or `wagered` from every position, as elements of `field`."""
        if quantity == "win":
            return self._system.expected(self._next_game_wins())
        return self._system.expected({x: self.staking.stake(x) if quantity == "wagered" else 1 for x in self.moves})

    def win(self) -> Exact:
        return self.field.back(sum(chance for fortune, chance in self._endings.items() if fortune > 0))

    def duration(self) -> Exact:
        return self.field.back(balanced_sum(self._visits.values()))

    def wagered(self) -> Exact:
        return self.field.back(balanced_sum(visits * self.staking.stake(x) for x, visits in self._visits.items()))

    def loss(self) -> Exact:
        return self.field.back(self.first.fortune - sum(fortune * chance for fortune, chance in self._endings.items()))

    @cached_property
    def _stepper(self) -> stepping.Stepper:
        number = {position: i for i, position in enumerate(self.moves)}
        links = [
            (number[x], number.get(y, len(number) + (y.fortune > 0)), self.field.back(chance))
            for x, row in self.moves.items()
            for y, chance in row.items()
        ]
        return stepping.Stepper(len(number), links)

    def within(self, games: int, exact: bool = True) -> tuple[Value, Value]:
        return self._stepper.within(games, exact)

    def quantile(self, level: Fraction) -> int:
        return self._stepper.quantile(level)
