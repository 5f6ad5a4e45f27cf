"""Solving for the start or the target."""

from fractions import Fraction

from exactgames.derivation.numbers import NUMBER, Look, is_short
from exactgames.derivation.ruin import recurrence, timid
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Relation, call, equation, expr, substituted
from exactgames.document.symbols import display, symbol
from exactgames.exact import reals


def _wanted(w: Writer, chance: Fraction) -> Expr:
    exponent = reals.magnitude(chance)
    is_power = exponent < -3 and chance == Fraction(10) ** exponent
    return w.stating(expr(10) ** exponent) if is_power else w.brief(chance, Look(12))


def _formula(w: Writer, s: Setting) -> Expr:
    """The chance of winning in terms of the unknown."""
    w.step("The formula", "Die Formel")
    if s.play.walk.edge == 0:
        w.say(
            "In a fair game the chance {P} of reaching the target is the start's share of it:",
            "Im fairen Spiel ist die Wahrscheinlichkeit {P}, das Ziel zu erreichen, der Anteil des Startkapitals am "
            "Ziel:",
            P=s.P,
        )
    else:
        w.say(
            "De Moivre's formula for the chance {P} of reaching the target uses the odds against winning one game:",
            "Die Formel von de Moivre für die Wahrscheinlichkeit {P}, das Ziel zu erreichen, benutzt das Verhältnis "
            "von Verlust- zu Gewinnwahrscheinlichkeit:",
            P=s.P,
        )
        timid.ratio(w, s)
    formula = recurrence.chance_at(s, s.a)
    inputs = {s.a: display(s.problem.start), s.N: display(s.problem.target)}
    w.show(equation(s.P, formula, substituted(formula, inputs)))
    if s.play.walk.edge != 0 and s.play.target == 2 * s.play.start:
        w.step("Doubling", "Verdoppeln")
        timid.doubling(w, s)
        formula = 1 / (1 + s.r**s.a)
    return substituted(formula, inputs)


def _solve(w: Writer, s: Setting, formula: Expr, wanted: Expr) -> None:
    inverse, x = s.problem.inverse, symbol(s.problem.inverse.unknown.name)
    root, power = inverse.solutions(s.problem.chance or Fraction(0))[0]
    w.step("Solving for {x}", "Auflösen nach {x}", x=x)
    w.let(x, root)
    if inverse.ratio == 1:
        w.say(
            "Set the chance equal to the one wanted. Multiplied by the denominator, the equation is linear:",
            "Wir setzen die Wahrscheinlichkeit gleich der verlangten. Mit dem Nenner multipliziert ist die Gleichung "
            "linear:",
        )
        cleared = equation(display(s.problem.start), wanted * display(s.problem.target))
        w.solve(equation(formula, wanted), cleared, w.chain(x, *w.results(root, NUMBER)))
        return
    w.say(
        "Set the chance equal to the one wanted, and solve for the power {power} first:",
        "Wir setzen die Wahrscheinlichkeit gleich der verlangten und lösen zunächst nach der Potenz {power} auf:",
        power=s.r**x,
    )
    u = w.fresh("u", "y")
    w.let(u, power)
    value = display(power) if is_short(power) else w.number(u, Look(9))
    w.solve(equation(formula, wanted), w.chain(s.r**x, value))
    w.say("Then take logarithms:", "Dann logarithmieren wir:")
    above, below = w.fresh(r"\ln u"), w.fresh(r"\ln r")
    w.let(above, call("ln", u))
    w.let(below, call("ln", s.r))
    exact = call("ln", display(power) if is_short(power) else s.r**x) / call("ln", display(inverse.ratio))
    result = w.number(x, _look_for(root))
    numbers = w.rounded_in(above / below, result, Look(5)) or result
    w.show(w.chain(x, *([exact] if is_short(power) else []), numbers, result))


def _look_for(root: object) -> Look:
    """Two places, or as many more as it takes not to look like a whole number."""
    near = root - int(reals.rounded_at(root, 0))  # type: ignore[operator]
    return Look(places=max(2, -reals.magnitude(near)) if reals.sign(near) else 2)


def _neighbour(w: Writer, s: Setting, formula: Expr, whole: int, wanted: Expr) -> Relation:
    x = symbol(s.problem.inverse.unknown.name)
    at = w.put_in(substituted(formula, {x: w.brief(whole)}))
    side = reals.compare(w.value(at), w.value(wanted))
    if not side:
        return equation(at, wanted)
    shown = next(
        n
        for digits in range(3, 60)
        for n in [w.number(at, Look(digits))]
        if reals.compare(w.scope.value(n, printed=True), w.value(wanted)) == side
    )
    return w.chain(at, shown).then(">" if side > 0 else "<", wanted)


def write(w: Writer, s: Setting) -> None:
    problem, x = s.problem, symbol(s.problem.inverse.unknown.name)
    wanted = _wanted(w, problem.chance or Fraction(0))
    w.say(
        "For which {x} is the chance of reaching the target {chance}?",
        "Für welches {x} beträgt die Wahrscheinlichkeit, das Ziel zu erreichen, {chance}?",
        x=x,
        chance=wanted,
    )
    formula = _formula(w, s)
    root = problem.root()
    if root is None:
        w.answer()
        w.say("No {x} gives that chance.", "Kein {x} führt zu dieser Wahrscheinlichkeit.", x=x)
        return
    _solve(w, s, formula, wanted)
    whole = int(problem.threshold())
    low, high = problem.inverse.ends
    neighbours = [n for n in (whole - 1, whole) if reals.compare(low, n) < 0 <= reals.compare(high, n)]
    relations = [_neighbour(w, s, formula, n, wanted) for n in neighbours]
    if neighbours:
        w.check()
        w.say(
            "Chips come in whole numbers, so put in the neighbours of the solution.",
            "Jetons gibt es nur ganz; wir setzen deshalb die ganzzahligen Nachbarn der Lösung ein.",
        )
    for n, each in zip(neighbours, relations):
        w.also("With {n} for {x}:", "Mit {n} für {x} ergibt sich", n=n, x=x)
        w.show(each)
    w.answer()
    w.say("The chance is met exactly at", "Genau erreicht wird die Wahrscheinlichkeit bei")
    w.conclude(x, root, _look_for(root))
    falls = (
        "<" in relations[-1].signs or (">" in relations[0].signs[-1:] and len(relations) > 1) if relations else False
    )
    w.say(
        "The first whole number at which the chance is " + ("at most" if falls else "at least") + " {chance} is",
        "Die erste ganze Zahl, bei der die Wahrscheinlichkeit "
        + ("höchstens" if falls else "mindestens")
        + " {chance} beträgt, ist",
        chance=wanted,
    )
    w.conclude(call("ceiling", x), Fraction(whole))
