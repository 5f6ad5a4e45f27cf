"""Gambler's ruin at a constant stake."""

from math import gcd

from exactgames.exercises.catalogue import exercise
from exactgames.exercises.draft import Draft
from exactgames.problems.ruin import Ruin


@exercise("ruin", level=1, points=4, title=("A fair game", "Ein faires Spiel"))
def fair_game(d: Draft) -> None:
    """The chance of winning and the duration when each game is even."""
    mine, theirs = d.integer(2, 15), d.integer(3, 30)
    d.require(mine != theirs, (mine + theirs) // gcd(mine, theirs) <= 25)
    d.pose(Ruin(start=mine, target=mine + theirs, p="1/2"))
    first, second = d.several(2, ["Ada", "Ben", "Clara", "David", "Elif", "Finn"])
    d.terms |= {"first": first, "second": second, "mine": mine, "theirs": theirs}
    d.say(
        *d.pick(
            (
                "{first} has {mine} marbles and {second} has {theirs}. In each round they toss a fair coin, and the "
                "loser hands over one marble. They play until one of them has none left.",
                "{first} hat {mine} Murmeln, {second} hat {theirs}. In jeder Runde werfen sie eine faire Münze, und "
                "wer verliert, gibt eine Murmel ab. Sie spielen, bis jemand keine mehr hat.",
            ),
            (
                "{first} and {second} are equally good at table football. {first} brings {mine} tokens and {second} "
                "brings {theirs}. Each round costs the loser one token, which goes to the winner, until one of them "
                "has them all.",
                "{first} und {second} sind am Kickertisch gleich stark. {first} bringt {mine} Spielmarken mit, "
                "{second} {theirs}. Nach jeder Runde wandert eine Marke zu der Person, die gewonnen hat, bis jemand "
                "alle besitzt.",
            ),
        )
    )
    d.ask(
        "win",
        "What is the chance that {first} ends up with everything?",
        "Mit welcher Wahrscheinlichkeit hat {first} am Ende alles?",
    )
    d.ask("duration", "How many rounds do they play on average?", "Wie viele Runden werden im Mittel gespielt?")
