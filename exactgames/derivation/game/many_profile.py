"""What a given profile yields in a game of three or more players."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from exactgames.derivation.game.many_board import MOST_LISTED, Tables, briefly, exactly
from exactgames.derivation.numbers import exact_form
from exactgames.document import expressions
from exactgames.document.blocks import Text
from exactgames.document.expressions import Decorated, Expr, Relation, nonzero
from exactgames.exact.values import Exact, has_symbols, is_formula
from exactgames.games.bimatrix import Mix, support

_MOST_TERMS = 8


def _line(tables: Tables, formula: Expr | None, value: Exact) -> Relation | Expr:
    """formula = value, or the value alone where the formula is too long or says no more."""
    line = tables.w.chain(*[formula] if formula else [], briefly(value))
    return line if line.signs else briefly(value)


def _weighted(values: Sequence[Expr], mix: Mix) -> Expr | None:
    used = support(mix)
    return nonzero(exactly(mix[i]) * values[i] for i in used) if len(used) <= _MOST_TERMS else None


def _earnings(tables: Tables, profile: list[Mix]) -> None:
    w = tables.w
    w.step("What each strategy earns", "Was jede Strategie einbringt")
    w.say(
        "The players choose independently. So each payoff is weighted by the product of the chances with which the "
        "others play their part of its cell.",
        "Alle wählen unabhängig voneinander. Jede Auszahlung wird deshalb mit dem Produkt der Wahrscheinlichkeiten "
        "gewichtet, mit denen die anderen ihren Teil zu diesem Feld beitragen.",
    )
    rows: list[list[Any]] = []
    for k, size in enumerate(tables.shape):
        for i, value in enumerate(tables.game.strategic.earnings(k, profile)[:MOST_LISTED]):
            choices = [[i] if j == k else support(mix) for j, mix in enumerate(profile)]
            terms = (
                expressions.product(exactly(profile[j][s]) for j, s in enumerate(cell) if j != k)
                * tables.payoff(k, cell)
                for cell in product(*choices)
            )
            formula = nonzero(terms) if prod(map(len, choices)) * len(profile) <= 18 else None
            rows.append([tables.players[k] * (i == 0), tables.strategies[k][i], _line(tables, formula, value)])
        rows += [["", "…", ""]] * (size > MOST_LISTED)
    w.table([], rows, align="l", plain=True)


def _each(tables: Tables, lines: Sequence[Any]) -> None:
    tables.w.table([], ([f"{name}:", line] for name, line in zip(tables.players, lines)), align="l", plain=True)


def _payoffs(tables: Tables, profile: list[Mix]) -> None:
    game = tables.game.strategic
    tables.w.step("Expected payoffs", "Erwartete Auszahlungen")
    tables.w.say(
        "Weight these earnings by the player's own chances.",
        "Diese Werte gewichten wir mit den jeweils eigenen Wahrscheinlichkeiten.",
    )
    sums = (_weighted(list(map(exactly, game.earnings(k, profile))), mix) for k, mix in enumerate(profile))
    _each(tables, [_line(tables, formula, value) for formula, value in zip(sums, game.payoffs(profile))])


def _regret(tables: Tables, profile: list[Mix]) -> None:
    game = tables.game.strategic
    tables.w.step("Best replies and regret", "Beste Antworten und Bedauern")
    tables.w.say(
        "The best replies are the strategies that earn most. The regret is what they earn beyond the expected payoff.",
        "Beste Antworten sind die Strategien, die am meisten einbringen. Das Bedauern ist ihr Vorsprung vor der "
        "erwarteten Auszahlung.",
    )
    lines = []
    for k, (payoff, regret) in enumerate(zip(game.payoffs(profile), game.regret(profile))):
        earnings, best = game.earnings(k, profile), game.best_responses(k, profile)
        formula = exactly(earnings[best[0]]) - exactly(payoff) if best else None
        lines.append(_line(tables, formula, regret))
    _each(tables, lines)


def _guarantee(tables: Tables, profile: list[Mix]) -> None:
    w, game = tables.w, tables.game
    w.step("What each mix guarantees", "Was jede Mischung garantiert")
    w.say(
        "Work out what the mix earns against each combination of the others' pure strategies, and take the least. "
        "Their mixes only average these values, and so cannot push it lower.",
        "Wir berechnen, was die Mischung gegen jede Kombination reiner Strategien der anderen einbringt, und nehmen "
        "den kleinsten Wert. Mischen die anderen, entsteht nur ein Mittel dieser Werte, also nichts Kleineres.",
    )
    rows = []
    for k, (mix, least) in enumerate(zip(profile, game.guarantee())):
        others = [j for j in tables.everyone if j != k]
        lead = [tables.players[k]]
        if prod(tables.shape) <= _MOST_TERMS * len(mix):
            for rest in product(*(range(tables.shape[j]) for j in others)):
                payoffs = [tables.payoff(k, (*rest[:k], i, *rest[k:])) for i in range(len(mix))]
                value = w.value(expressions.total(x * exact_form(chance) for x, chance in zip(payoffs, mix)))
                against = ", ".join(tables.strategies[j][s] for j, s in zip(others, rest))
                rows.append(
                    [
                        lead.pop() if lead else "",
                        w.words("against {s}", "gegen {s}", s=against),
                        _line(tables, _weighted(payoffs, mix), _collected(value)),
                    ]
                )
        rows.append([lead.pop() if lead else "", w.label("the least", "Minimum"), briefly(least)])
    w.table([], rows, align="l", plain=True)


def _collected(value: Exact) -> Exact:
    return value.expand() if is_formula(value) else value


def derive(tables: Tables, asked: Sequence[str]) -> None:
    profile = tables.game.profile
    assert profile
    if set(asked) - {"guarantee"}:
        _earnings(tables, profile)
    if {"payoffs", "regret"} & set(asked):
        _payoffs(tables, profile)
    if {"best_responses", "regret"} & set(asked):
        _regret(tables, profile)
    if "guarantee" in asked:
        _guarantee(tables, profile)


def conclude(tables: Tables, answers: dict[str, Any]) -> None:
    w = tables.w
    headings = {
        "payoffs": w.label("Expected payoff", "Erwartete Auszahlung"),
        "best_responses": w.label("Best replies", "Beste Antworten"),
        "regret": w.label("Regret", "Bedauern"),
        "guarantee": w.label("Guarantee", "Garantie"),
    }

    def entry(name: str, k: int) -> Text | Expr | str:
        value = answers[name][k]
        if name != "best_responses":
            return Decorated(briefly(value), "boxed")
        if value is None:
            return w.label("depend on the symbols", "je nach Parametern")
        return ", ".join([*(tables.strategies[k][int(i) - 1] for i in value[:6]), *["…"] * (len(value) > 6)])

    asked = [name for name in headings if name in answers]
    w.say("The given profile yields:", "Für das gegebene Profil ergibt sich:")
    w.table(
        ["", *(headings[name] for name in asked)],
        ([player, *(entry(name, k) for name in asked)] for k, player in enumerate(tables.players)),
        align="lc",
    )
    regret = answers.get("regret", ())
    if regret and all(each == 0 for each in regret):
        w.say("No player regrets anything: it is an equilibrium.", "Niemand bedauert etwas: Es ist ein Gleichgewicht.")
    elif any(each != 0 and not has_symbols(each) for each in regret):
        w.say(
            "Some player gains by deviating, so it is not an equilibrium.",
            "Jemand kann sich durch Abweichen verbessern, es ist also kein Gleichgewicht.",
        )
