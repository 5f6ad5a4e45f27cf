"""The kind `icm`."""

from collections.abc import Sequence
from fractions import Fraction

from exactgames import limits
from exactgames.errors import InputError
from exactgames.exact.values import Value
from exactgames.icm import harville
from exactgames.problems import readers
from exactgames.problems.base import Input, Problem, answer

_amounts = readers.list_of(readers.holding.where(lambda x: isinstance(x, Fraction), "a number"))


class Tournament(Problem):
    """What each stack in a poker tournament is worth in prize money, by the Independent Chip Model."""

    kind = "icm"
    stacks: Input[tuple[Fraction, ...]] = Input(_amounts, "Each player's chips.", example=[5000, 3000, 1500, 500])
    payouts: Input[tuple[Fraction, ...]] = Input(
        _amounts, "The prizes, from first place down.", example=[5000, 3000, 1500, 500]
    )
    names: Input[tuple[str, ...]] = Input(readers.names, "The players' names.", (), ["A", "B", "C", "D"])
    currency: Input[str] = Input(readers.text, "The sign printed with money.", "", "$")

    def _validate(self) -> None:
        limits.ICM_PLAYERS.check(len(self.stacks))
        if not all(self.stacks):
            raise InputError("stacks: every player needs chips")
        if self.names and len(self.names) != len(self.stacks):
            raise InputError(
                f"names: there are {len(self.names)} names for {len(self.stacks)} stacks; give one for each"
            )

    @property
    def prizes(self) -> tuple[Fraction, ...]:
        return self.payouts[: len(self.stacks)]

    def usual(self) -> tuple[str, ...]:
        return "equity", "chip_equity", "difference"

    def labels(self, axis: str, path: tuple[int, ...] = ()) -> Sequence[str]:
        return self.names if axis == "player" else ()

    @answer("money", "player")
    def equity(self) -> list[Value]:
        """Each player's expected prize."""
        return harville.equities(self.stacks, self.prizes)

    @answer("chance", "player", "place")
    def finish(self) -> list[list[Value]]:
        """The chance of each place: a row per player, a column per place."""
        return harville.finish(self.stacks, len(self.stacks))

    @answer("money", "player")
    def chip_equity(self) -> list[Value]:
        """The prize pool split in proportion to the chips."""
        per_chip = sum(self.prizes) / sum(self.stacks)
        return [stack * per_chip for stack in self.stacks]

    @answer("money", "player")
    def difference(self) -> list[Value]:
        """Equity less chip equity."""
        return [icm - chips for icm, chips in zip(self.equity(), self.chip_equity())]
