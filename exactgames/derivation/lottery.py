"""The worked solution of a `lottery` problem."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactgames.derivation.numbers import EXACT, MONEY, Look, exact_form, is_brief_formula, is_short
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Curve, Figure, Text, text
from exactgames.document.expressions import Decorated, Expr, Num, Relation, Stated, Sym, relation, substituted, total
from exactgames.document.symbols import display, symbol
from exactgames.exact import reals, writing
from exactgames.exact.values import Bounded, Exact, Value, has_symbols, is_formula, leaves, plain
from exactgames.games import lotteries
from exactgames.problems.base import Undefined
from exactgames.problems.lottery import Lottery

METHODS = ("expectation",)
_WRITTEN = 8  # the most terms of a sum that is written out
_LISTED = 40  # the most outcomes of one option in the table
_VALUED = ("expected_utility", "certainty_equivalent", "risk_premium")


def _exactly(value: Exact, style: Any = "decimal") -> Expr:
    ends = isinstance(value, Fraction) and writing.terminating(value, 9) is not None
    return Stated(Num(value, style) if ends else display(value), exact_form(value))


class _Option:
    """One lottery with the names of its quantities."""

    def __init__(self, w: Writer, problem: Lottery, name: str, number: int) -> None:
        self.name, self.outcomes = name, problem.lotteries[name]
        self.sure = lotteries.is_sure(self.outcomes)
        index = f"_{{{number}}}" if problem.options else ""
        self.X = Sym(w.fresh_stem("X", "Y", "Z") + index)
        self.mean, self.variance = Sym(rf"\mathrm{{E}}({self.X.tex})"), Sym(rf"\mathrm{{Var}}({self.X.tex})")
        self.U, self.C, self.R = (Sym(w.fresh_stem(*stems) + index) for stems in ("UV", "CS", "RQ"))
        self.quoted = w.words("“{name}”", "«{name}»" if w.locale == "de-CH" else "„{name}“", name=name)
        ending = all(isinstance(p, Fraction) and writing.terminating(p, 6) is not None for _, p in self.outcomes)
        self.pairs = [(_exactly(x), _exactly(p) if ending else w.brief(exact_form(p), EXACT)) for x, p in self.outcomes]
        self.percent = ending
        self.equivalent: Value = None

    def expected(self, term: Callable[[Expr], Expr]) -> Expr:
        return total(chance * term(value) for value, chance in self.pairs)


class _Sheet:
    def __init__(self, w: Writer, problem: Lottery, answers: dict[str, Any]) -> None:
        self.w, self.problem, self.asked = w, problem, answers.keys()
        self.options = [_Option(w, problem, name, i + 1) for i, name in enumerate(problem.lotteries)]
        self.valued = problem.utility is not None and any(name in answers for name in (*_VALUED, "best"))
        self.priced = self.valued and any(name in answers for name in _VALUED[1:])
        self.money = MONEY if problem.sign else Look(6)
        self.fine = Look(6)
        self.u, self.x = w.fresh("u", "v"), symbol("x")
        self.risky = [each for each in self.options if not each.sure]

    def named(self, names: Iterable[str]) -> list[_Option]:
        return [each for each in self.options if each.name in names]

    def amount(self, value: Value) -> Text:
        number, sign = self.money.decimal(value), self.problem.sign
        if not sign:
            return (number,)
        before = self.w.lang == "en" and len(sign) == 1 and not has_symbols(value) and reals.sign(value) != -1
        return text(sign, number) if before else text(number, f"\u00a0{sign}")

    def final(self, gain: Expr) -> Expr:
        return gain if self.problem.wealth == 0 else _exactly(self.problem.wealth) + gain

    def utility(self, wealth: Expr) -> Expr:
        return substituted(display(self.problem.utility), {self.x: wealth})

    def results(self, value: Value, look: Look, name: Expr) -> list[Expr]:
        """The exact value only where it is brief enough to tell the reader something."""
        if isinstance(value, Bounded) or (is_formula(value) and not has_symbols(value) and not _is_handy(value)):
            return [look.decimal(value, name)]
        return self.w.results(value, look) if look is MONEY or not _ends(value) else [_exactly(value)]

    def line(self, option: _Option, name: Sym, value: Exact, look: Look, *sums: Expr) -> Relation:
        """name = the sums = result, where a sum too long to read is left to the reader."""
        self.w.let(name, value)
        return self.w.chain(name, *(sums if len(option.pairs) <= _WRITTEN else ()), *self.results(value, look, name))

    def boxed(self, name: Sym, value: Value, look: Look) -> Relation:
        if has_symbols(value):
            return self.w.boxed(name, value, look)
        first, *rest = self.results(value, look, name)
        return self.w.chain(name, Decorated(first, "boxed"), *rest)


def _ends(value: Value) -> bool:
    return isinstance(value, Fraction) and writing.terminating(value, 6) is not None and is_short(value)


def _is_handy(value: Exact) -> bool:
    return is_short(value) and is_brief_formula(value, 46)


def _state(w: Writer, s: _Sheet) -> None:
    problem = s.problem
    if problem.options:
        w.say(
            "There is a choice between the options in the table. Each brings a net gain; a loss counts as negative.",
            "Zur Wahl stehen die Möglichkeiten in der Tabelle. Jede bringt einen Nettogewinn; Verluste zählen negativ.",
        )
    else:
        w.say(
            "A lottery brings the net gain {X} shown in the table; a loss counts as negative.",
            "Eine Lotterie bringt den Nettogewinn {X} aus der Tabelle; Verluste zählen negativ.",
            X=s.options[0].X,
        )
    if problem.utility is not None:
        w.let(s.u, display(problem.utility), s.x)
        if problem.wealth != 0:
            w.also("The wealth beforehand is {a}.", "Das Anfangsvermögen beträgt {a}.", a=s.amount(problem.wealth))
        w.also(
            "A final wealth $x$ has the utility {u}.",
            "Ein Endvermögen $x$ hat den Nutzen {u}.",
            u=relation(s.u(s.x), "=", display(problem.utility)),
        )
    if problem.options and "best" in s.asked:
        w.also("Which option is best?", "Welche Möglichkeit ist die beste?")
    else:
        w.also(
            *(
                ("What is each worth?", "Was ist jede wert?")
                if problem.options
                else ("What is it worth?", "Was ist sie wert?")
            )
        )
    rows: list[list[Any]] = []
    for each in s.options:
        for i, ((value, chance), (_, p)) in enumerate(zip(each.pairs[:_LISTED], each.outcomes)):
            lead = [text(each.X, f": {each.name}") if i == 0 else ""] * bool(problem.options)
            rows.append([*lead, value, _exactly(p, "percent") if each.percent else chance])
        if len(each.pairs) > _LISTED:
            rest = w.words("and {n} more", "und {n} weitere", n=len(each.pairs) - _LISTED)
            rows.append([*[""] * bool(problem.options), rest, ""])
    gain = w.label("Net gain", "Nettogewinn") + (f" ({problem.sign})" if problem.sign else "")
    header = [
        *[w.label("Option", "Möglichkeit")] * bool(problem.options),
        gain,
        w.label("Probability", "Wahrscheinlichkeit"),
    ]
    w.table(header, rows, align="lrr" if problem.options else "rr")


def _moments(w: Writer, s: _Sheet) -> None:
    w.step("The expected value", "Der Erwartungswert")
    w.say(
        "Each gain is multiplied by its probability. The sum is the average gain in the long run:",
        "Jeder Gewinn wird mit seiner Wahrscheinlichkeit multipliziert. Die Summe ist der mittlere Gewinn auf lange "
        "Sicht:",
    )
    w.show(*(s.line(o, o.mean, s.problem.mean_of(o.name), s.money, o.expected(lambda x: x)) for o in s.options))
    if "variance" not in s.asked:
        return
    w.step("The variance", "Die Varianz")
    w.say(
        "The variance measures the risk. It is the average squared distance from the expected value.",
        "Die Varianz misst das Risiko. Sie ist der mittlere quadratische Abstand vom Erwartungswert.",
    )
    if len(s.risky) < len(s.options):
        w.also("A sure amount has none.", "Bei einem sicheren Betrag ist sie null.")
    lines = []
    for o in s.options:
        mean = s.problem.mean_of(o.name)
        centre = o.mean if is_formula(mean) or not is_short(mean) else _exactly(mean)
        spread = total(p * (x if mean == 0 else x - centre) ** 2 for x, p in o.pairs)
        lines.append(s.line(o, o.variance, s.problem.variance_of(o.name), s.fine, *[spread] * (not o.sure)))
    w.show(*lines)


def _utilities(w: Writer, s: _Sheet) -> None:
    from exactgames.games.utility import held

    w.step("The expected utility", "Der erwartete Nutzen")
    w.say(
        "What counts is the utility of the final wealth, so it is the utilities that are averaged:",
        "Es zählt der Nutzen des Endvermögens; gemittelt werden deshalb die Nutzenwerte:",
    )
    levels = [s.problem.utility_of(o.name) for o in s.options]
    if not has_symbols(*levels):  # enough digits to tell the options apart
        kinds = [len({reals.rounded(level, digits) for level in levels}) for digits in range(6, 20)]
        s.fine = Look(6 + kinds.index(max(kinds)))
    for o, level in zip(s.options, levels):
        finals = list(zip(map(_exactly, s.problem.finals(o.name)), (p for _, p in o.pairs)))
        sums = total(p * s.u(x) for x, p in finals), total(p * s.utility(x) for x, p in finals)
        line = s.line(o, o.U, level, s.fine, *sums[len(finals) > 3 :])
        w.show(line)
        if not has_symbols(level):
            w.let(o.U, held(level))


def _equivalent(w: Writer, s: _Sheet, o: _Option) -> None:
    from exactgames.games.utility import LEVEL

    try:
        inverse, o.equivalent = s.problem.equivalent(o.name).inverse, s.problem.equivalent_of(o.name)
    except Undefined:
        w.say(
            "Over the outcomes of {X} the utility has no single inverse, so no value of {C} can be given.",
            "Über den Ergebnissen von {X} lässt sich der Nutzen nicht eindeutig umkehren; {C} ist also nicht bestimmt.",
            X=o.X,
            C=o.C,
        )
        return
    value = o.equivalent
    w.let(o.C, value)
    if o.sure:
        w.say(
            "A sure amount is its own equivalent: {C}.",
            "Ein sicherer Betrag ist sein eigenes Äquivalent: {C}.",
            C=w.chain(o.C, *s.results(value, s.money, o.C)),
        )
    elif inverse is not None:
        formula = substituted(display(inverse), {symbol(LEVEL.name): o.U})
        formula = formula if s.problem.wealth == 0 else formula - _exactly(s.problem.wealth)
        if len(s.problem.u.inverses) > 1:
            w.say(
                "Solving for {C}, and taking the solution between the worst and the best outcome, gives",
                "Auflösen nach {C} ergibt als Lösung zwischen dem schlechtesten und dem besten Ergebnis",
                C=o.C,
            )
        else:
            w.say("Solving for {C} gives", "Auflösen nach {C} ergibt", C=o.C)
        if has_symbols(value):
            w.show(w.chain(o.C, formula, display(value)))
        else:
            results = s.results(value, s.money, o.C)
            numbers = w.rounded_in(formula, results[-1], s.fine)
            w.show(w.chain(o.C, formula, *([numbers] if numbers else []), results[-1]))
    else:
        _bracket(w, s, o)


def _bracket(w: Writer, s: _Sheet, o: _Option) -> None:
    value = o.equivalent
    if isinstance(value, Fraction):
        w.say("Trying values finds {C}.", "Durch Probieren findet man {C}.", C=w.chain(o.C, _exactly(value)))
        return
    exponent = -2 if s.money is MONEY else reals.magnitude(value) - s.money.digits + 1
    near, half = Fraction(reals.rounded_at(value, exponent)), Fraction(10) ** exponent / 2
    gains = [x for x, _ in o.outcomes]
    w.say("This equation is solved numerically.", "Diese Gleichung wird numerisch gelöst.")
    if any(reals.compare(x, near - half) <= 0 for x in gains) and any(
        reals.compare(x, near + half) >= 0 for x in gains
    ):
        below, above = (s.u(_exactly(plain(s.problem.wealth + near + side * half))) for side in (-1, 1))
        w.also("The utility rises, and", "Der Nutzen steigt, und es gilt")
        w.show(relation(below, "≤", o.U).then("≤", above))
    w.also("So {C}.", "Also ist {C}.", C=w.chain(o.C, s.money.decimal(value, o.C)))


def _equivalents(w: Writer, s: _Sheet) -> None:
    w.step("The certainty equivalent", "Das Sicherheitsäquivalent")
    first = s.options[0]
    C, U = (Sym(name.tex.partition("_")[0]) for name in (first.C, first.U))
    w.say(
        "The certainty equivalent {C} is the sure gain that is just as good as the lottery: {left} must equal its "
        "expected utility {U}.",
        "Das Sicherheitsäquivalent {C} ist der sichere Gewinn, der genauso gut ist wie die Lotterie: {left} muss "
        "gleich ihrem erwarteten Nutzen {U} sein.",
        C=C,
        U=U,
        left=s.u(s.final(C)),
    )
    for o in s.options:
        _equivalent(w, s, o)
    known = [o for o in s.options if o.equivalent is not None]
    if "risk_premium" in s.asked and known:
        w.say(
            "The risk premium is the part of the expected value that one would give up to be rid of the risk:",
            "Die Risikoprämie ist der Teil des Erwartungswerts, auf den man verzichten würde, um das Risiko los zu "
            "sein:",
        )
        for o in known:
            w.let(o.R, o.mean - o.C)
            result = s.results(_premium(s, o), s.money, o.R)[-1]
            numbers = None if has_symbols(w.value(o.R)) else w.rounded_in(o.mean - o.C, result, s.money)
            w.show(w.chain(o.R, o.mean - o.C, *([numbers] if numbers else []), result))
    if w.illustrated and s.risky and s.problem.rises_throughout:
        _draw(w, s, s.risky[0])


def _premium(s: _Sheet, o: _Option) -> Value:
    return s.problem.risk_premium()[o.name] if s.problem.options else s.problem.risk_premium()


def _draw(w: Writer, s: _Sheet, o: _Option) -> None:
    if o.equivalent is None or has_symbols(w.value(o.U)) or len(o.pairs) > _LISTED:
        return
    u, finals = s.problem.u, sorted(s.problem.finals(o.name), key=float)
    grid = [finals[0] + (finals[-1] - finals[0]) * Fraction(i, 40) for i in range(41)]
    level, wealth = float(w.value(o.U)), float(s.problem.wealth)
    curves = (
        Curve(w.label("utility", "Nutzen"), tuple((float(x), float(u(x))) for x in grid)),
        Curve(w.label("outcomes", "Ergebnisse"), tuple((float(x), float(u(x))) for x in finals), "dots"),
        Curve(
            w.label("expected utility", "erwarteter Nutzen"),
            ((float(finals[0]), level), (float(finals[-1]), level)),
            "dashed",
        ),
    )
    if all(abs(number) < 1e15 for number in leaves([wealth, *(curve.points for curve in curves)])):
        caption = w.words(
            "The curve reaches the expected utility of {X} at the final wealth {at}.",
            "Die Kurve erreicht den erwarteten Nutzen von {X} beim Endvermögen {at}.",
            X=o.X,
            at=s.final(o.C),
        )
        w.add(Figure(caption, w.label("final wealth", "Endvermögen"), w.label("utility", "Nutzen"), curves))


def _check(w: Writer, s: _Sheet) -> None:
    w.check()
    short = [o for o in s.risky or s.options if len(o.pairs) <= _WRITTEN]

    def centre(o: _Option) -> Expr:
        mean = w.value(o.mean)
        return o.mean if is_formula(mean) or not is_short(mean) else _exactly(mean)

    if short:
        w.say(
            "The deviations from the expected value must cancel out on average:",
            "Die Abweichungen vom Erwartungswert müssen sich im Mittel aufheben:",
        )
        w.show(*(w.chain(total(p * (x - centre(o)) for x, p in o.pairs), 0) for o in short))
    if "variance" in s.asked or not short:
        w.say(
            "The variance is also the mean of the squares less the square of the mean:",
            "Nach dem Verschiebungssatz ist die Varianz auch das Mittel der Quadrate minus das Quadrat des Mittels:",
        )
        for o in s.risky or s.options:
            squares = o.expected(lambda x: x**2)
            squares = squares if o in short else _exactly(w.value(squares))
            w.let(o.variance, variance := s.problem.variance_of(o.name))
            w.show(w.chain(o.variance, squares - centre(o) ** 2, s.results(variance, Look(6), o.variance)[-1]))
    exact = [o for o in s.risky if o.equivalent is not None and not isinstance(o.equivalent, Bounded)]
    if exact := [o for o in exact if not has_symbols(o.equivalent)]:
        w.say(
            "Put into the utility, the certainty equivalent must give back the expected utility:",
            "In die Nutzenfunktion eingesetzt, muss das Sicherheitsäquivalent wieder den erwarteten Nutzen ergeben:",
        )
        for o in exact:
            formula, result = s.utility(s.final(o.C)), s.results(s.problem.utility_of(o.name), s.fine, o.U)[-1]
            w.show(w.chain(s.u(s.final(o.C)), w.rounded_in(formula, result, Look(4)) or formula, result))


def _choose(w: Writer, s: _Sheet) -> None:
    problem = s.problem
    if problem.best() is None:
        w.say(
            "Which option is best cannot be told without knowing more.",
            "Welche Möglichkeit die beste ist, lässt sich ohne weitere Angaben nicht sagen.",
        )
        return
    best, *equal = winners = s.named(problem.winners)
    score = ("expected utility", "erwarteten Nutzen") if s.valued else ("expected value", "Erwartungswert")
    w.terms |= {"score": w.label(*score), "best": best.quoted}
    if equal:
        w.say(
            "The options {names} are equally good: they share the highest {score}.",
            "Die Möglichkeiten {names} sind gleich gut: Sie haben denselben, höchsten {score}.",
            names=w.listed(o.quoted for o in winners),
        )
    else:
        w.say(
            "The best option is {best}: it has the highest {score}.",
            "Am besten ist {best}: Diese Möglichkeit hat den höchsten {score}.",
        )
    richest: list[_Option] = []
    with suppress(Undefined):
        richest = s.named(problem.leaders(problem.mean_of))
    if not s.valued or not richest or any(o in richest for o in winners):
        return
    other = richest[0]
    w.also(
        "It is a sensible choice even though {other} brings more on average, {reason}.",
        "Die Wahl ist vernünftig, obwohl {other} im Mittel mehr einbringt, {reason}.",
        other=other.quoted,
        reason=relation(other.mean, "≥" if has_symbols(w.value(other.mean - best.mean)) else ">", best.mean),
    )
    spread = plain(problem.variance_of(other.name) - problem.variance_of(best.name))
    if not problem.rises_throughout or has_symbols(spread, w.value(other.U), w.value(best.U)):
        return
    averse = reals.compare(w.value(other.U), problem.u(problem.wealth + w.value(other.mean))) < 0
    if averse and reals.sign(spread) == 1:
        w.also(
            "With this utility, falling short of the average hurts more than exceeding it helps. What is given up on "
            "average is the price of safety, and it is worth paying.",
            "Bei dieser Nutzenfunktion schadet es mehr, unter dem Mittel zu bleiben, als es nützt, darüber zu "
            "liegen. Was man im Mittel aufgibt, ist der Preis der Sicherheit, und er lohnt sich.",
        )
    elif not averse and reals.sign(spread) == -1:
        w.also(
            "This utility values the chance of a large gain above its share of the average, so the risk is worth "
            "paying for.",
            "Diese Nutzenfunktion bewertet die Aussicht auf einen großen Gewinn höher als seinen Beitrag zum Mittel; "
            "das Risiko ist also seinen Preis wert.",
        )


def _conclude(w: Writer, s: _Sheet) -> None:
    problem = s.problem
    w.answer()
    known = [o for o in s.options if o.equivalent is not None]
    parts: dict[str, tuple[str, str, Callable[[], list[Relation]]]] = {
        "mean": (
            "expected value",
            "Der Erwartungswert",
            lambda: [s.boxed(o.mean, problem.mean_of(o.name), s.money) for o in s.options],
        ),
        "variance": (
            "variance",
            "Die Varianz",
            lambda: [s.boxed(o.variance, problem.variance_of(o.name), Look(6)) for o in s.options],
        ),
        "expected_utility": (
            "expected utility",
            "Der erwartete Nutzen",
            lambda: [s.boxed(o.U, problem.utility_of(o.name), s.fine) for o in s.options if s.valued],
        ),
        "certainty_equivalent": (
            "certainty equivalent",
            "Das Sicherheitsäquivalent",
            lambda: [s.boxed(o.C, o.equivalent, s.money) for o in known],
        ),
        "risk_premium": (
            "risk premium",
            "Die Risikoprämie",
            lambda: [s.boxed(o.R, _premium(s, o), s.money) for o in known],
        ),
    }
    neutral = problem.utility is None and any(name in s.asked for name in _VALUED)
    for name, (en, de, make) in parts.items():
        if (name in s.asked or (neutral and name == "mean")) and (results := make()):
            unit = f" in {problem.sign}" if problem.sign and name not in ("variance", "expected_utility") else ""
            w.say("The {what} is", "{what} beträgt", what=w.label(en, de) + unit)
            w.conclude_all(results)
    if neutral:
        w.say(
            "Without a utility, risk does not count: the expected utility is the expected final wealth, the "
            "certainty equivalent is the expected value, and the risk premium is zero.",
            "Ohne Nutzenfunktion zählt das Risiko nicht: Der erwartete Nutzen ist das erwartete Endvermögen, das "
            "Sicherheitsäquivalent der Erwartungswert und die Risikoprämie null.",
        )
    if problem.options and "best" in s.asked:
        _choose(w, s)
    elif not problem.options and not has_symbols(mean := problem.mean_of("")):
        verdicts = (
            (
                "The lottery is fair: in the long run, gains and losses cancel out.",
                "Die Lotterie ist fair: Auf lange Sicht gleichen sich Gewinne und Verluste aus.",
            ),
            ("In the long run the lottery makes money.", "Auf lange Sicht macht man mit der Lotterie Gewinn."),
            ("In the long run the lottery loses money.", "Auf lange Sicht macht man mit der Lotterie Verlust."),
        )
        w.say(*verdicts[reals.sign(mean) or 0])
    elif "best" in s.asked:
        w.say("There is no other option to compare it with.", "Eine andere Möglichkeit steht nicht zum Vergleich.")


def write(w: Writer, problem: Lottery, answers: dict[str, Any], method: str | None) -> None:
    w.problem(
        *(
            ("A choice under risk", "Eine Entscheidung unter Risiko")
            if problem.options
            else ("The worth of a lottery", "Der Wert einer Lotterie")
        )
    )
    w.assume(problem.domain())
    sheet = _Sheet(w, problem, answers)
    for part in (_state, _moments, *[_utilities] * sheet.valued, *[_equivalents] * sheet.priced, _check, _conclude):
        part(w, sheet)
