"""The check and the answer."""

from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import equation, printed_parts

_RESULTS = {
    "win": ("The gambler reaches the target with chance", "Der Spieler erreicht das Ziel mit der Wahrscheinlichkeit"),
    "ruin": ("The chance of ruin is", "Die Ruinwahrscheinlichkeit beträgt"),
    "edge": ("The house edge is", "Der Bankvorteil beträgt"),
    "duration": ("The expected number of games is", "Die erwartete Anzahl der Spiele ist"),
    "wagered": ("In chips, the expected sum of the stakes is", "Die erwartete Einsatzsumme in Jetons ist"),
    "loss": ("In chips, the expected loss is", "Der erwartete Verlust in Jetons ist"),
    "median": ("The median number of games is", "Der Median der Spieldauer ist"),
}


def check(w: Writer, s: Setting) -> None:
    for write in s.checks:
        w.check()
        write()


def conclude(w: Writer, settings: list[Setting]) -> None:
    w.answer()
    for s in settings:
        with s.in_force():
            if len(settings) > 1:
                if s.case:
                    w.say(
                        "Now let the game be fair, {case}.",
                        "Nun sei das Spiel fair, also {case}.",
                        case=equation(s.p, s.stated(s.p)),
                    )
                else:
                    w.say(
                        "Let the game be unfair, and {ratio}.",
                        "Das Spiel sei nicht fair, und es sei {ratio}.",
                        ratio=equation(s.r, s.q / s.p),
                    )
            results = []
            for name in dict.fromkeys("loss" if name == "loss_from_stakes" else name for name in s.answers):
                if s.value(name) is not None:
                    formula = s.formulas.get(name)
                    refers = s.numeric and any(part in s.names.values() for part in printed_parts(formula))
                    value = s.play.walk.edge if name == "edge" else s.value(name)
                    results.append(
                        (
                            w.words(*_RESULTS[name]),
                            w.boxed(s.names[name], value, s.look(name), None if refers else formula),
                        )
                    )
            w.conclude_each(results)
