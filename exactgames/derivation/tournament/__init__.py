"""The worked solution of an `icm` problem."""

from typing import Any

from exactgames.derivation.tournament import harville, money
from exactgames.derivation.tournament.seats import Seats
from exactgames.derivation.writer import Writer
from exactgames.problems.tournament import Tournament

METHODS = ("recursion",)


def write(w: Writer, problem: Tournament, answers: dict[str, Any], method: str | None) -> None:
    w.problem("From chips to prize money", "Von Chips zu Preisgeld")
    seats = Seats(w, problem)
    seats.introduce()
    w.also(
        "What is each stack worth under the Independent Chip Model (Malmuth–Harville)?",
        "Wie viel ist jeder Stack nach dem Independent Chip Model (Malmuth–Harville) wert?",
    )
    seats.list_stacks_and_prizes()
    harville.places(w, seats)
    money.convert(w, seats)
    money.check(w, seats)
    money.conclude(w, seats)
