"""What the evening costs: the loss from the outcome and from the stakes."""

from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer


def ruin(w: Writer, s: Setting) -> None:
    if s.asks("ruin"):
        w.say(
            "Play ends for certain, so the chance of ruin is the rest:",
            "Das Spiel endet mit Sicherheit; die Ruinwahrscheinlichkeit ist also die Gegenwahrscheinlichkeit:",
        )
        s.calculate("ruin", 1 - s.P)


def write(w: Writer, s: Setting) -> None:
    if not s.asks("edge", "loss", "loss_from_stakes"):
        return
    if not s.case:
        w.step(
            *(
                ("The expected loss", "Der erwartete Verlust")
                if s.asks("loss", "loss_from_stakes")
                else ("The house edge", "Der Bankvorteil")
            )
        )
    w.say(
        "On average, each chip staked loses the house edge", "Jeder gesetzte Jeton verliert im Mittel den Bankvorteil"
    )
    w.show(w.worked(s.h, s.q - s.p, s.play.walk.edge, s.look("edge")))
    if not s.asks("loss", "loss_from_stakes"):
        return
    w.say(
        "The expected loss is the start less the expected fortune at the end:",
        "Der erwartete Verlust ist das Startkapital abzüglich des erwarteten Endkapitals:",
    )
    s.calculate("loss", s.a - s.N * s.P)
    if s.numeric and s.play.walk.edge > 0 and w.value(s.W) != s.play.start:
        w.say(
            "It is tempting to apply the edge to the bankroll, which would give {naive}. But the edge is paid on "
            "every stake, and the stakes add up to {stakes} chips on average.",
            "Es liegt nahe, den Bankvorteil auf das Startkapital anzuwenden; das ergäbe {naive}. Er fällt aber auf "
            "jeden Einsatz an, und die Einsätze summieren sich im Mittel auf {stakes} Jetons.",
            naive=w.chain(s.h * s.a, w.number(s.h * s.a)),
            stakes=w.number(s.W),
        )
    s.checks.append(lambda: _check(w, s))


def _check(w: Writer, s: Setting) -> None:
    w.say(
        "The loss can also be found from the stakes, as the edge times their expected sum. Both routes agree:",
        "Der Verlust lässt sich auch aus den Einsätzen berechnen, als Bankvorteil mal erwartete Einsatzsumme. Beide "
        "Wege stimmen überein:",
    )
    w.calculate(s.L, s.h * s.W, s.value("loss_from_stakes"))
