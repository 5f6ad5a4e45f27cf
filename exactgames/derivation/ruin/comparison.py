"""The strategies side by side, for several bankrolls."""

from collections.abc import Mapping

from exactgames.derivation.numbers import Look, exact_form
from exactgames.derivation.ruin import figures
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Curve, Figure
from exactgames.document.expressions import Expr
from exactgames.exact import reals
from exactgames.exact.values import Bounded, Value, centre

_LOOK, _MOST_BARS = Look(5, percent=True), 10
Rows = Mapping[str, Mapping[str, Value]]


def _cell(chance: Value) -> Expr | str:
    return "–" if chance is None else _LOOK.decimal(chance)


def _explain(w: Writer, s: Setting, rules: list[str]) -> None:
    if (factor := s.play.target / s.play.start) == 2:
        w.say("Each bankroll is to be doubled.", "Jedes Startkapital soll verdoppelt werden.")
    else:
        w.say(
            "The target is always the bankroll times {factor}, rounded up to whole chips.",
            "Das Ziel ist jeweils das Startkapital mal {factor}, aufgerundet auf ganze Jetons.",
            factor=factor,
        )
    w.also(
        "The constant stake is {stake|chip|chips}, and bold play stakes as much as is allowed and of use.",
        "Der feste Einsatz beträgt {stake|Jeton|Jetons}; das kühne Spiel setzt so viel, wie erlaubt und nützlich ist.",
        stake=s.problem.constant_stake,
    )
    if "martingale" in rules:
        w.also(
            "The martingale begins with the constant stake, doubles it after a loss, and starts over after a win.",
            "Die Martingale beginnt mit dem festen Einsatz, verdoppelt nach einem Verlust und fängt nach einem Gewinn "
            "von vorn an.",
        )
    w.also(
        "Each entry is the chance of reaching the target. It solves the equations which say that the chance at a "
        "fortune is the mean of the chances after the next game.",
        "Jeder Eintrag ist die Wahrscheinlichkeit, das Ziel zu erreichen. Sie löst die Gleichungen, nach denen die "
        "Chance bei jedem Kapital das Mittel der Chancen nach dem nächsten Spiel ist.",
    )


def _why(w: Writer, s: Setting) -> None:
    walk = s.play.walk
    if not walk.is_simple or not walk.gain or not walk.drop:
        return
    if walk.edge == 0:
        w.say(
            "In a fair game the stakes make no difference: the chance is always the bankroll's share of the target.",
            "Im fairen Spiel kommt es auf die Einsätze nicht an: Die Chance ist immer der Anteil des Startkapitals am "
            "Ziel.",
        )
    elif walk.edge > 0:
        w.say(
            "The house takes its edge from every chip staked. So the more a strategy stakes in all, the less often it "
            "reaches the target, and small stakes add up to the most.",
            "Der Bankvorteil fällt auf jeden gesetzten Jeton an. Je mehr eine Strategie insgesamt setzt, desto "
            "seltener "
            "erreicht sie also das Ziel, und kleine Einsätze summieren sich am höchsten.",
        )
    else:
        w.say(
            "Every chip staked gains on average. So the more a strategy stakes in all, the more often it reaches the "
            "target, and small stakes add up to the most.",
            "Jeder gesetzte Jeton bringt im Mittel Gewinn. Je mehr eine Strategie insgesamt setzt, desto häufiger "
            "erreicht sie also das Ziel, und kleine Einsätze summieren sich am höchsten.",
        )


def _draw(w: Writer, rows: Rows, rules: list[str]) -> None:
    bars = tuple(
        Curve(
            w.label(*figures.NAMES[rule]),
            tuple((float(i), figures.percent(row[rule])) for i, row in enumerate(rows.values())),
            "bars",
        )
        for rule in rules
    )
    caption = w.words(
        "The chance of reaching the target with each strategy.",
        "Die Wahrscheinlichkeit, mit der jeweiligen Strategie das Ziel zu erreichen.",
    )
    w.add(Figure(caption, w.label("bankroll", "Startkapital"), w.label("percent", "Prozent"), bars, tuple(rows)))


def _is_at_least(chance: Value, other: Value) -> bool:
    """As far as bounds can tell."""
    slack = sum(each.error for each in (chance, other) if isinstance(each, Bounded))
    left, right = (centre(each) for each in (chance, other))
    return left == right or reals.compare(left + slack, right) >= 0


def _conclude(w: Writer, rows: Rows, rules: list[str], complete: bool) -> None:
    leaders = [
        rule
        for rule in rules
        if complete and all(_is_at_least(row[rule], row[other]) for row in rows.values() for other in rules)
    ]
    if leaders == rules:
        w.say("The strategies compared are equally good.", "Die verglichenen Strategien sind gleich gut.")
    elif leaders:
        w.say(
            "Of the strategies compared, the best at every bankroll in the table {n?is|are}: {names}.",
            "Von den verglichenen Strategien {n?schneidet|schneiden} bei jedem Startkapital der Tabelle am besten ab: "
            "{names}.",
            n=len(leaders),
            names=w.listed(w.label(*figures.NAMES[rule]) for rule in leaders),
        )
    else:
        w.say(
            "The table shows which strategy is best at each bankroll.",
            "Welche Strategie bei welchem Startkapital am besten abschneidet, zeigt die Tabelle.",
        )


def write(w: Writer, s: Setting) -> None:
    rows: Rows | None = s.answers["comparison"]
    if rows is None:
        s.conclusions.append(
            lambda: w.say(
                "Strategies can be compared only where play is under way, towards a target, and all is in numbers.",
                "Strategien lassen sich nur vergleichen, wenn um ein Ziel gespielt wird und alles in Zahlen gegeben "
                "ist.",
            )
        )
        return
    rules = [rule for rule in next(iter(rows.values())) if rule != "target"]
    complete = all(row[rule] is not None for row in rows.values() for rule in rules)
    w.step("The strategies compared", "Die Strategien im Vergleich")
    _explain(w, s, rules)
    if not complete:
        w.also("A dash marks a system too large to solve.", "Ein Strich steht für ein zu großes Gleichungssystem.")
    names = [w.label(*figures.NAMES[rule]) for rule in rules]
    w.table(
        [w.label("Bankroll", "Startkapital"), w.label("Target", "Ziel"), *(n[0].upper() + n[1:] for n in names)],
        (
            [w.brief(int(bankroll)), w.brief(exact_form(row["target"])), *(_cell(row[rule]) for rule in rules)]
            for bankroll, row in rows.items()
        ),
        align="r",
    )
    _why(w, s)
    if w.illustrated and complete and 1 < len(rows) <= _MOST_BARS:
        _draw(w, rows, rules)
    s.conclusions.append(lambda: _conclude(w, rows, rules, complete))
