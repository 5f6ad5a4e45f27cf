"""The worked solution of an `icm` problem."""

from typing import Any

from exactgames.derivation.tournament import deals, duels, models, money
from exactgames.derivation.tournament.seats import Seats
from exactgames.derivation.writer import Writer
from exactgames.problems.tournament import Tournament

METHODS = ("recursion",)
_EXTRAS = {
    "deal": ("a deal by these values", "einen Deal nach diesen Werten"),
    "chip_chop": ("the chip chop", "den Chip-Chop"),
    "bubble_factor": ("the bubble factors", "die Bubble-Faktoren"),
    "risk_premium": ("the risk premiums", "die Risikoprämien"),
    "comparison": ("the values under the other models", "die Werte nach den anderen Modellen"),
}


def write(w: Writer, problem: Tournament, answers: dict[str, Any], method: str | None) -> None:
    w.problem("From chips to prize money", "Von Chips zu Preisgeld")
    seats = Seats(w, problem)
    seats.introduce()
    w.also(
        "What is each stack worth under {model}?",
        "Wie viel ist jeder Stack nach {model} wert?",
        model=models.name(w, problem.model),
    )
    extras = {
        "deal": deals.deal,
        "chip_chop": deals.chip_chop,
        "bubble_factor": duels.write,
        "risk_premium": duels.write,
        "comparison": models.compare,
    }
    asked = [name for name in extras if answers.get(name) is not None]
    if asked:
        w.also(
            "Also find {items}.",
            "Bestimmen Sie außerdem {items}.",
            items=w.listed(w.label(*_EXTRAS[name]) for name in asked),
        )
    seats.list_stacks_and_prizes()
    models.places(w, seats, problem.model)
    money.convert(w, seats, problem.equity())
    conclusions = [write_steps(w, seats, problem) for write_steps in dict.fromkeys(extras[name] for name in asked)]
    money.check(w, seats)
    money.conclude(w, seats, problem.equity())
    for conclude in conclusions:
        conclude()
