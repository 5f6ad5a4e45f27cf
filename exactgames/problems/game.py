"""The kind `game`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exactgames.errors import InputError
from exactgames.exact.values import Exact, Value, plain, to_formula
from exactgames.games import supports
from exactgames.games.bimatrix import Equilibrium, Matrix, support
from exactgames.problems import readers
from exactgames.problems.base import Input, Problem, Undefined, answer

if TYPE_CHECKING:
    from exactgames.problems.presentation import Shown, Style


def _split(given: Any) -> Any:
    """`"1 0; 0 1"` as rows of cells. Where commas with a space part the cells, a cell may hold spaces."""
    if not isinstance(given, str):
        return given
    rows = [re.sub(r"\s+%", "%", row).strip(" ,[]") for row in re.split(r"[;\n]|\]\s*,?\s*\[", given)]
    return [
        re.split(r",\s+", row) if re.search(r",\s", row) else re.split(r"\s+" if " " in row else ",", row)
        for row in rows
        if row
    ]


def _rectangular(rows: tuple[tuple[Exact, ...], ...]) -> Matrix:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {number} has {len(row)} entries, but row 1 has {len(rows[0])}; make the rows equally long"
            )
    return rows


_rows = readers.list_of(readers.list_of(readers.number, "column"), "row").then(_rectangular)
matrix = replace(_rows, many=False, prepare=_split, schema={"anyOf": [_rows.schema, {"type": "string"}]})


class Game(Problem):
    """A game in strategic form: the row player and the column player choose at the same time."""

    kind = "game"
    A: Input[Matrix] = Input(
        matrix, 'The row player\'s payoffs; as a flag, "1 0; 0 1".', example=[["50%", "100%"], ["100%", "0%"]]
    )
    B: Input[Matrix | None] = Input(
        matrix, "The column player's payoffs; without it the game is zero-sum.", None, [["50%", 0], [0, 1]]
    )
    rows: Input[tuple[str, ...]] = Input(
        readers.names, "The names of the row player's strategies.", (), ["left", "right"]
    )
    columns: Input[tuple[str, ...]] = Input(
        readers.names, "The names of the column player's strategies.", (), ["left", "right"]
    )
    players: Input[tuple[str, ...]] = Input(readers.names, "The players' names.", (), ["Kicker", "Keeper"])

    def _validate(self) -> None:
        m, n = self.shape
        if self.B and (len(self.B), len(self.B[0])) != (m, n):
            raise InputError(
                f"B: is {len(self.B)} × {len(self.B[0])}, but A is {m} × {n}; give both the same rows and columns"
            )
        for key, count in (("rows", m), ("columns", n), ("players", 2)):
            if (names := getattr(self, key)) and len(names) != count:
                raise InputError(f"{key}: there are {len(names)} names, where {count} are needed")

    @property
    def shape(self) -> tuple[int, ...]:
        return len(self.A), len(self.A[0])

    @cached_property
    def matrices(self) -> tuple[Matrix, Matrix]:
        return self.A, self.B or [[-payoff for payoff in row] for row in self.A]

    @cached_property
    def constant_sum(self) -> Exact | None:
        sums = [x + y for row_a, row_b in zip(*self.matrices) for x, y in zip(row_a, row_b)]
        distinct = {plain(to_formula(total).cancel()) for total in sums} if self.has_formulas else set(sums)
        return distinct.pop() if len(distinct) == 1 else None

    @cached_property
    def found(self) -> tuple[Sequence[Equilibrium], bool]:
        if self.has_formulas:
            from exactgames.games import symbolic

            return symbolic.equilibria(*self.matrices, self.assume)
        return supports.equilibria(*self.matrices)

    def usual(self) -> tuple[str, ...]:
        return "equilibria", "pure", *["value"] * (self.constant_sum is not None)

    def labels(self, axis: str, path: tuple[int, ...] = ()) -> Sequence[str]:
        return {"player": self.players, "strategy": (self.rows, self.columns)[path[-1]] if path else ()}.get(axis, ())

    def remarks(self, asked: Sequence[str]) -> dict[str, Any]:
        return {"complete": self.found[1]} if "equilibria" in asked else {}

    def shown(self, name: str, value: Any, style: "Style") -> "list[Shown] | None":
        from exactgames.problems import game_tables

        return game_tables.shown(self, name, value, style)

    @answer("number", "equilibrium")
    def equilibria(self) -> list[Equilibrium]:
        """The Nash equilibria, each with a mix and a payoff per player."""
        equilibria, complete = self.found
        if not complete:
            self.note("The game is degenerate, or can be, so the list of equilibria may be incomplete.")
        return list(equilibria)

    @answer("number", "equilibrium")
    def pure(self) -> list[Equilibrium]:
        """The equilibria in pure strategies."""
        return [each for each in self.found[0] if all(len(support(mix)) == 1 for mix in each.strategies)]

    @answer()
    def value(self) -> Value:
        """What the row player can secure in a zero-sum or constant-sum game."""
        if self.constant_sum is None:
            raise Undefined("only a zero-sum or constant-sum game has a value.")
        equilibria = self.found[0]
        if len({each.payoffs[0] for each in equilibria}) == 1:
            return equilibria[0].payoffs[0]
        import sympy

        return sympy.Piecewise(*((to_formula(each.payoffs[0]), sympy.And(*each["conditions"])) for each in equilibria))
