"""The problem in words."""

from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Text, text
from exactgames.document.expressions import equation
from exactgames.exact.values import has_symbols

_GAMES = {
    "fair": ("Each game is the toss of a fair coin.", "Jedes Spiel ist der Wurf einer fairen Münze."),
    "european-roulette": (
        "The game is red at European roulette, which wins on {red} of the {pockets} pockets.",
        "Gesetzt wird auf Rot beim europäischen Roulette; das gewinnt in {red} von {pockets} Fächern.",
    ),
    "american-roulette": (
        "The game is red at American roulette, which wins on {red} of the {pockets} pockets.",
        "Gesetzt wird auf Rot beim amerikanischen Roulette; das gewinnt in {red} von {pockets} Fächern.",
    ),
}
_STRATEGIES = {
    "constant": ("The stake is always one chip.", "Der Einsatz beträgt immer einen Jeton."),
    "bold": (
        "Play is bold: the stake is the whole fortune, or just what is missing to the target if that is less.",
        "Gespielt wird kühn: Der Einsatz ist das ganze Kapital, höchstens aber der Betrag, der noch zum Ziel fehlt.",
    ),
}
_WANTED = {
    "win": ("the chance of reaching the target", "die Wahrscheinlichkeit, das Ziel zu erreichen"),
    "ruin": ("the chance of ruin", "die Ruinwahrscheinlichkeit"),
    "edge": ("the house edge", "der Bankvorteil"),
    "duration": ("the expected number of games", "die erwartete Spieldauer"),
    "wagered": ("the expected sum of the stakes", "die erwartete Einsatzsumme"),
    "loss": ("the expected loss", "der erwartete Verlust"),
    "loss_from_stakes": ("the expected loss", "der erwartete Verlust"),
    "median": ("the median number of games", "der Median der Spieldauer"),
}


def _named(w: Writer, s: Setting, name: str) -> Text:
    """`a = 100`, or the user's symbol alone."""
    symbol = getattr(s, name)
    return text(equation(symbol, s.stated(symbol)))


def state(w: Writer, s: Setting) -> None:
    problem = s.problem
    w.say(
        "A gambler starts with {start} {count?chip|chips} and plays until the fortune reaches {target} or is gone.",
        "Ein Spieler beginnt mit {start} {count?Jeton|Jetons} und spielt, bis sein Kapital {target} erreicht oder "
        "verloren ist.",
        start=_named(w, s, "a"),
        count=s.stated(s.a),
        target=_named(w, s, "N"),
    )
    if problem.game:
        w.also(*_GAMES[problem.game], red=18, pockets=38 if problem.game == "american-roulette" else 37)
    w.also(
        "The games are independent. Each wins the stake with chance {win} and loses it with chance {lose}.",
        "Die Spiele sind unabhängig. In jedem wird der Einsatz mit Wahrscheinlichkeit {win} gewonnen und mit "
        "Wahrscheinlichkeit {lose} verloren.",
        win=_named(w, s, "p"),
        lose=equation(s.q, 1 - s.p, *([] if has_symbols(s.play.walk.p) else [s.stated(1 - s.p)])),
    )
    w.also(*_STRATEGIES[problem.strategy])
    wanted = list(dict.fromkeys(_WANTED[name] for name in s.answers if name in _WANTED))
    if wanted:
        items = [
            w.label(*each) + "," * (w.lang == "de" and "," in each[1] and i == len(wanted) - 2)
            for i, each in enumerate(wanted)
        ]
        w.say("Find {items}.", "Gesucht {n?ist|sind} {items}.", items=w.listed(items), n=len(wanted))


def over(w: Writer, s: Setting) -> None:
    w.step("Nothing is left to play for", "Es wird gar nicht gespielt")
    if s.play.start == 0:
        w.say(
            "The gambler has nothing to stake, so play is over before it begins.",
            "Der Spieler hat nichts zu setzen; das Spiel ist zu Ende, bevor es beginnt.",
        )
    else:
        w.say(
            "The gambler is at the target already, so play is over before it begins.",
            "Der Spieler ist schon am Ziel; das Spiel ist zu Ende, bevor es beginnt.",
        )
    for name, value in s.answers.items():
        if value is not None:
            w.let(s.names[name], s.q - s.p if name == "edge" else value)
