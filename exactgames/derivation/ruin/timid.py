"""The same stake in every game: the chance of winning and the duration."""

from exactgames.derivation.numbers import CHANCE, EXACT
from exactgames.derivation.ruin import cost, distribution, figures, recurrence
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import equation, expr
from exactgames.exact.values import has_symbols


def ratio(w: Writer, s: Setting) -> None:
    w.show(
        equation(s.r, s.q / s.p)
        if has_symbols(s.play.walk.p)
        else equation(s.r, s.q / s.p, w.put_in(s.q / s.p, EXACT), s.stated(s.q / s.p))
    )


def doubling(w: Writer, s: Setting) -> None:
    w.say(
        "The target is twice the start, so the denominator factors and the fraction cancels:",
        "Das Ziel ist das Doppelte des Startkapitals; der Nenner zerfällt daher in zwei Faktoren, und der Bruch lässt "
        "sich kürzen:",
    )
    power = s.r**s.a
    w.show(equation((1 - power) / (1 - s.r ** (2 * s.a)), (1 - power) / ((1 - power) * (1 + power)), 1 / (1 + power)))


def _chance(w: Writer, s: Setting, method: str) -> None:
    walk = s.play.walk
    if s.case:
        w.step("The fair case", "Der faire Fall")
        w.say(
            "For {case} the formula above would divide by zero.",
            "Für {case} würde die Formel oben durch null teilen.",
            case=equation(s.p, s.stated(s.p)),
        )
    else:
        w.step("The chance of reaching the target", "Die Wahrscheinlichkeit, das Ziel zu erreichen")
    if walk.p == 0 or walk.q == 0:
        w.say(
            "The fortune can move in one direction only, so the outcome is certain:",
            "Das Kapital kann sich nur in eine Richtung bewegen; der Ausgang steht also fest:",
        )
        s.calculate("win", expr(int(walk.q == 0)))
        return
    if walk.edge != 0:
        w.say(
            "Everything turns on the odds against winning one game"
            + (", where at first {p} and {q} differ:" if s.problem.fair_case else ":"),
            "Entscheidend ist das Verhältnis von Verlust- zu Gewinnwahrscheinlichkeit"
            + (", wobei {p} und {q} zunächst verschieden seien:" if s.problem.fair_case else ":"),
        )
        ratio(w, s)
    if method == "characteristic":
        recurrence.characteristic(w, s)
        w.say(
            "From the start {a}, the chance is therefore",
            "Vom Startkapital {a} aus beträgt die Wahrscheinlichkeit also",
        )
    elif walk.edge == 0:
        w.say(
            "The game is fair, so the expected fortune stays at {a}. In the end the fortune is {N} with chance {P}, "
            "and otherwise nothing. So the product of {N} and {P} is {a}:",
            "Das Spiel ist fair, das erwartete Kapital bleibt also bei {a}. Am Ende beträgt das Kapital mit "
            "Wahrscheinlichkeit {P} gerade {N} und sonst null. Das Produkt aus {N} und {P} ist also {a}:",
            P=s.P,
        )
    else:
        w.say(
            "De Moivre's formula gives the chance {P} of reaching the target:",
            "Die Formel von de Moivre liefert die Wahrscheinlichkeit {P}, das Ziel zu erreichen:",
            P=s.P,
        )
    formula = recurrence.chance_at(s, s.a)
    if walk.edge != 0 and s.play.target == 2 * s.play.start:
        w.show(equation(s.P, formula))
        doubling(w, s)
        formula = 1 / (1 + s.r**s.a)
        w.say("That gives", "Damit ist")
    s.calculate("win", formula)
    if not s.case:
        s.checks.append(lambda: _check_first_step(w, s))


def _check_first_step(w: Writer, s: Setting) -> None:
    w.let(s.V, recurrence.chance_at(s, s.x), parameter=s.x)
    w.say(
        "After the first game the gambler has one chip more or one less, and the same formula gives the chances from "
        "there. Their weighted mean must be {P} again:",
        "Nach dem ersten Spiel hat der Spieler einen Jeton mehr oder weniger, und dieselbe Formel liefert die Chancen "
        "von dort aus. Ihr gewichtetes Mittel muss wieder {P} sein:",
        P=s.P,
    )
    if s.numeric:
        mean = s.p * s.V.sub(s.stated(s.a + 1)) + s.q * s.V.sub(s.stated(s.a - 1))
        w.calculate(None, mean, s.value("win"), CHANCE)
    else:
        w.show(
            equation(
                s.p * recurrence.chance_at(s, s.a + 1) + s.q * recurrence.chance_at(s, s.a - 1),
                recurrence.chance_at(s, s.a),
                s.P,
            )
        )


def _duration(w: Writer, s: Setting) -> None:
    x, at = s.x, w.fresh("D", "d").sub
    fair = s.play.walk.edge == 0
    if not s.case:
        w.step("The expected duration", "Die erwartete Spieldauer")
    if s.play.walk.p == 0 or s.play.walk.q == 0:
        w.say(
            "The number {T} of games is the distance to the end:", "Die Anzahl {T} der Spiele ist der Abstand zum Rand:"
        )
        s.calculate("duration", s.a if s.play.walk.p == 0 else s.N - s.a)
        return
    w.let(at(0).function, x * (s.N - x) if fair else (x - s.N * recurrence.chance_at(s, x)) / (s.q - s.p), parameter=x)
    w.say(
        "Let {T} be the number of games, and {Dx} its mean from a fortune of {x}. One game is played in any case, so",
        "{T} sei die Anzahl der Spiele und {Dx} ihr Erwartungswert beim Kapital {x}. Ein Spiel findet in jedem Fall "
        "statt, also gilt",
        Dx=at(x),
    )
    w.show(equation(at(x), 1 + s.p * at(x + 1) + s.q * at(x - 1)), equation(at(0), at(s.N), 0), layout="beside")
    if fair:
        w.say(
            "In a fair game the solution is {solution}, as putting it in confirms. So",
            "Im fairen Spiel ist {solution} die Lösung, wie das Einsetzen bestätigt. Also ist",
            solution=equation(at(x), x * (s.N - x)),
        )
        s.calculate("duration", s.a * (s.N - s.a))
        return
    w.say(
        "The recurrence is solved by {particular}. Taking away the multiple of the winning chance that makes both "
        "ends zero gives",
        "Die Rekursion wird von {particular} gelöst. Zieht man das Vielfache der Gewinnwahrscheinlichkeit ab, das "
        "beide Randwerte zu null macht, erhält man",
        particular=x / (s.q - s.p),
    )
    s.calculate("duration", (s.a - s.N * s.P) / (s.q - s.p))


def write(w: Writer, s: Setting, method: str) -> None:
    _chance(w, s, method)
    cost.ruin(w, s)
    if s.asks("win", "ruin"):
        figures.chance_against_bankroll(w, s)
    if s.asks("duration", "wagered", "loss", "loss_from_stakes"):
        _duration(w, s)
        if s.asks("wagered", "loss", "loss_from_stakes"):
            w.say(
                "Each game stakes one chip, so the sum {S} of the stakes has the same mean:",
                "In jedem Spiel wird ein Jeton gesetzt; die Einsatzsumme {S} hat also denselben Erwartungswert:",
            )
            s.calculate("wagered", s.D)
    cost.write(w, s)
    distribution.write(w, s)
