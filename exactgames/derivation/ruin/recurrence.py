"""De Moivre's formulas from the first-step equations, by the characteristic equation."""

from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, equation, expr


def chance_at(s: Setting, x: Expr) -> Expr:
    return x / s.N if s.play.walk.edge == 0 else (1 - s.r**x) / (1 - s.r**s.N)


def first_step(w: Writer, s: Setting) -> None:
    x, at = s.x, s.V.sub
    w.let(s.V, chance_at(s, x), parameter=x)
    w.say(
        "Let {Px} be the chance of reaching the target from a fortune of {x}. The next game leads one chip up or one "
        "down, and at the two ends the matter is settled:",
        "{Px} sei die Wahrscheinlichkeit, vom Kapital {x} aus das Ziel zu erreichen. Das nächste Spiel führt einen "
        "Jeton nach oben oder nach unten, und an den beiden Rändern steht der Ausgang fest:",
        Px=at(x),
    )
    w.show(
        equation(at(x), s.p * at(x + 1) + s.q * at(x - 1)), equation(at(0), 0), equation(at(s.N), 1), layout="beside"
    )


def characteristic(w: Writer, s: Setting) -> None:
    x, at, z, A, B = s.x, s.V.sub, w.fresh(r"\lambda", "z"), w.fresh("A", "C"), w.fresh("B", "K")
    fair = s.play.walk.edge == 0
    if s.case:
        w.let(s.V, chance_at(s, x), parameter=x)
    else:
        first_step(w, s)
    w.say(
        "A power {power} satisfies the recurrence exactly when its base is a zero of the characteristic polynomial",
        "Eine Potenz {power} erfüllt die Rekursion genau dann, wenn ihre Basis eine Nullstelle des charakteristischen "
        "Polynoms ist:",
        power=z**x,
    )
    w.show(equation(s.p * z**2 - z + s.q, s.p * (z - 1) ** 2 if fair else (z - 1) * (s.p * z - s.q)))
    w.let(A, expr(0) if fair else 1 / (1 - s.r**s.N))
    w.let(B, 1 / s.N if fair else -A)
    general = equation(at(x), A + B * (x if fair else s.r**x))
    if fair:
        w.say(
            "Its only zero, {one}, is double, so the general solution is {general}. The two ends fix the constants:",
            "Die einzige Nullstelle {one} ist doppelt; die allgemeine Lösung lautet daher {general}. Die Randwerte "
            "legen die Konstanten fest:",
            one=1,
            general=general,
        )
        w.show(equation(A, 0), equation(A + B * s.N, 1), equation(B, 1 / s.N), layout="beside")
        return
    w.say(
        "Its zeros are {one} and {r}, so the general solution is {general}. The two ends fix the constants:",
        "Die Nullstellen sind {one} und {r}; die allgemeine Lösung lautet daher {general}. Die Randwerte legen die "
        "Konstanten fest:",
        one=1,
        general=general,
    )
    w.show(equation(A + B, 0), equation(A + B * s.r**s.N, 1), equation(A, -B, 1 / (1 - s.r**s.N)), layout="beside")
