"""The matrix of a two-player game, its names and its symbols."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from exactgames.derivation.numbers import common_style, exact_form
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Text, joined, text
from exactgames.document.expressions import Expr, Num, Relation, Stated, nonzero
from exactgames.document.symbols import display
from exactgames.exact.linalg import transposed
from exactgames.exact.values import Exact, Formula, leaves
from exactgames.games.bimatrix import Matrix
from exactgames.problems.game import Game

LARGEST_SHOWN = 12


def condition(relation: Formula) -> Relation:
    sign = {">": ">", ">=": "≥", "<": "<", "<=": "≤", "==": "=", "!=": "≠"}[relation.rel_op]
    return Relation((display(relation.lhs), display(relation.rhs)), (sign,))  # type: ignore[arg-type]


class Board:
    def __init__(self, w: Writer, game: Game) -> None:
        self.w, self.game = w, game
        self.a, self.b = game.matrices
        self.own: tuple[Matrix, Matrix] = (self.a, transposed(self.b))  # a row for each of the player's strategies
        self.sizes = game.shape
        self.zero_sum = game.B is None
        self.explained = False  # whether the indifference principle has been stated
        self.style = common_style(leaves(game.matrices))
        self.letters = w.fresh_stem("p", "x", "s"), w.fresh_stem("q", "y", "t")
        stems = w.label("R", "Z"), w.label("C", "S")
        self.strategies = [
            names or [f"{stem}{i + 1}" for i in range(size)]
            for names, stem, size in zip((game.rows, game.columns), stems, self.sizes)
        ]
        self.players = game.players or (w.label("Player 1", "Spieler 1"), w.label("Player 2", "Spieler 2"))
        w.terms |= {"row": self.players[0], "column": self.players[1]}
        w.assume(game.assume)

    def number(self, value: Exact) -> Expr:
        """A payoff, in the style of the matrix."""
        shown = Num(value, self.style) if isinstance(value, Fraction) else display(value)
        return Stated(shown, exact_form(value))

    def payoff(self, player: int, own: int, other: int) -> Expr:
        return self.number(self.own[player][own][other])

    def earning(self, player: int, strategy: int, chances: Sequence[Expr | None], sign: int = 1) -> Expr:
        """What a strategy earns against the opponent's chances; None stands for a strategy not used."""
        payoffs = self.own[player][strategy]
        return nonzero(
            self.number(sign * payoff) * chance for payoff, chance in zip(payoffs, chances) if chance is not None
        )

    def named(self, player: int, strategy: int) -> str:
        """A strategy in a sentence; the user's names stand in quotation marks."""
        name = self.strategies[player][strategy]
        if not (self.game.rows, self.game.columns)[player]:
            return name
        return {"en": "“{}”", "de": "„{}“", "de-CH": "«{}»"}[
            "en" if self.w.lang == "en" else "de-CH" if self.w.locale == "de-CH" else "de"
        ].format(name)

    def cell(self, i: int, j: int) -> str:
        return f"({self.strategies[0][i]}, {self.strategies[1][j]})"

    def vector(self, values: Sequence[Any]) -> Text:
        return text("(", joined(values, "; " if self.w.locale == "de" else ", "), ")")

    def matrix(
        self, entry: Callable[[int, int], Any] | None = None, label: Callable[[int, int], Any] | None = None
    ) -> None:
        def both(i: int, j: int) -> Text:
            return joined(
                [self.payoff(0, i, j), *[self.payoff(1, j, i)] * (not self.zero_sum)],
                "; " if self.w.locale == "de" else ", ",
            )

        name = label or (lambda player, k: self.strategies[player][k])
        rows, columns = (range(size) for size in self.sizes)
        self.w.table(
            ["", *(name(1, j) for j in columns)],
            ([name(0, i), *((entry or both)(i, j) for j in columns)] for i in rows),
            align="lc",
        )

    @property
    def is_shown(self) -> bool:
        return max(self.sizes) <= LARGEST_SHOWN

    def introduce(self) -> None:
        w = self.w
        w.say(
            "{row} chooses a row and {column} a column, neither knowing the other's choice.",
            "{row} wählt eine Zeile und {column} eine Spalte, ohne die Wahl der Gegenseite zu kennen.",
        )
        if not self.is_shown:
            w.also(
                "The matrix has {m} rows and {n} columns, too many to print.",
                "Die Matrix hat {m} Zeilen und {n} Spalten, zu viele für den Abdruck.",
                m=self.sizes[0],
                n=self.sizes[1],
            )
        elif self.zero_sum:
            w.also(
                "The entry is what {row} gains and {column} loses: the game is zero-sum.",
                "Der Eintrag gibt an, was {row} gewinnt und {column} verliert: Es ist ein Nullsummenspiel.",
            )
        else:
            w.also(
                "In each cell the first payoff goes to {row}, the second to {column}.",
                "In jedem Feld geht die erste Auszahlung an {row}, die zweite an {column}.",
            )
        if self.game.assume:
            w.also(
                "Assume {conditions}.", "Es gelte {conditions}.", conditions=w.listed(map(condition, self.game.assume))
            )
        if self.is_shown:
            self.matrix()
