"""The proof that each listed profile is an equilibrium, and the answer."""

from collections.abc import Sequence
from typing import Any

from exactgames.derivation.game.board import Board
from exactgames.derivation.numbers import EXACT, NUMBER, exact_form
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Text, text
from exactgames.document.expressions import Decorated, Expr, equation
from exactgames.exact.values import Exact
from exactgames.games.bimatrix import Equilibrium, support


def _chances(w: Writer, mix: Sequence[Exact]) -> list[Expr | None]:
    return [None if chance == 0 else w.brief(exact_form(chance), EXACT) for chance in mix]


def mix_text(w: Writer, board: Board, player: int, mix: Sequence[Exact]) -> Text:
    return board.vector([w.brief(exact_form(chance), EXACT) for chance in mix])


def _in_full(w: Writer, board: Board, equilibrium: Equilibrium) -> None:
    w.assume([*board.game.assume, *equilibrium.get("conditions", ())])
    rows = []
    for player in (0, 1):
        chances, sign = _chances(w, equilibrium.strategies[1 - player]), -1 if board.zero_sum and player else 1
        best = w.brief(exact_form(sign * equilibrium.payoffs[player]), EXACT)
        for i in range(board.sizes[player]):
            earning = board.earning(player, i, chances, sign)
            line = equation(earning, w.brief(earning, EXACT))
            if i not in support(equilibrium.strategies[player]):
                line = line.then("≤" if sign > 0 else "≥", best)
            rows.append(
                [
                    board.players[player] * (i == 0),
                    board.strategies[player][i],
                    line if line.signs else w.stating(earning),
                ]
            )
    w.table([], rows, align="l")
    w.assume(board.game.assume)


def check(w: Writer, board: Board, equilibria: Sequence[Equilibrium]) -> None:
    w.check()
    mixed = [each for each in equilibria if any(len(support(mix)) > 1 for mix in each.strategies)] or equilibria
    for each in mixed[:2]:
        w.say(
            "Against the other's mix in {x}, {y}, each pure strategy yields the following"
            + (" for {row}." if board.zero_sum else "."),
            "Gegen die Mischung der Gegenseite in {x}, {y} bringt jede reine Strategie "
            + ("für {row} " if board.zero_sum else "")
            + "Folgendes.",
            x=mix_text(w, board, 0, each.strategies[0]),
            y=mix_text(w, board, 1, each.strategies[1]),
        )
        _in_full(w, board, each)
    w.say("So neither player gains by deviating.", "Keine Seite kann sich also durch Abweichen verbessern.")


def conclude(w: Writer, board: Board, equilibria: Sequence[Equilibrium], answers: dict[str, Any]) -> None:
    w.answer()
    if len(equilibria) == 1 and not equilibria[0].get("conditions"):
        w.say(
            "The game has one equilibrium, with these chances:",
            "Das Spiel hat ein Gleichgewicht, mit diesen Wahrscheinlichkeiten:",
        )
        rows = []
        for player, mix in enumerate(equilibria[0].strategies):
            parts = (
                text(board.strategies[player][i], "\u00a0", Decorated(w.brief(exact_form(mix[i]), EXACT), "boxed"))
                for i in support(mix)
            )
            rows.append([board.players[player] + ":", w.listed(parts)])
        w.table([], rows, align="l", plain=True)
    else:
        w.say("The equilibria are:", "Die Gleichgewichte sind:")
        rows = [
            [
                *(mix_text(w, board, k, mix) for k, mix in enumerate(each.strategies)),
                board.vector([w.brief(exact_form(x), EXACT) for x in each.payoffs]),
            ]
            for each in equilibria
        ]
        w.table([*board.players, w.label("Payoffs", "Auszahlungen")], rows, align="l")
    if not board.game.found[1]:
        w.say(
            "The game is degenerate, or can be, so the list may be incomplete.",
            "Das Spiel ist ausgeartet oder kann es sein; die Liste ist deshalb vielleicht unvollständig.",
        )
    value = answers.get("value")
    if value is not None and not getattr(value, "is_Piecewise", False):
        w.say(
            "The value of the game, which {row} can secure on average, is",
            "Der Wert des Spiels, den sich {row} im Mittel sichern kann, ist",
        )
        name, x, y = w.fresh("v", "V"), *equilibria[0].strategies
        w.let(name, board.earning(0, support(x)[0], _chances(w, y)))
        w.conclude(name, value, NUMBER)
