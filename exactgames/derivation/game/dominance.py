"""Dominated strategies, struck out one by one with the inequalities that justify it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from exactgames.derivation.game.board import Board
from exactgames.derivation.numbers import EXACT, exact_form, is_short
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Paragraph, Styled, Text, joined, text
from exactgames.document.expressions import Expr, Relation, Sign, call, equation, nonzero, relation, total
from exactgames.games.bimatrix import support
from exactgames.games.dominance import Elimination, remaining

_MOST_LISTED = 24
_MOST_MIXED = 4  # strategies in a mixture whose sums are written out


def _with_opponents(board: Board, eliminations: Sequence[Elimination]) -> Iterator[tuple[Elimination, list[int]]]:
    """Each elimination, with the strategies that the opponent has left at that point."""
    for k, each in enumerate(eliminations):
        yield each, remaining(board.sizes, eliminations[:k])[1 - each.player]


def _names(w: Writer, board: Board, player: int, strategies: Sequence[int]) -> Text:
    names = [board.named(player, k) for k in strategies[:_MOST_LISTED]]
    if more := len(strategies) - len(names):
        return w.listed([*names, w.words("{n} more", "{n} {n?weitere Strategie|weitere}", n=more)])
    return w.listed(names)


def _dominator(w: Writer, board: Board, each: Elimination) -> Text:
    """In German, in the accusative."""
    used = support(each.by)
    if len(used) == 1:
        return text(board.named(each.player, used[0]))
    if len(used) > _MOST_MIXED:
        return w.words("a mixture of {n} strategies", "eine Mischung aus {n} Strategien", n=len(used))
    parts = (text(board.stated(each.by[k]), "\u00a0", board.named(each.player, k)) for k in used)
    return w.words("the mixture of {parts}", "die Mischung aus {parts}", parts=w.listed(parts))


def _comparison(w: Writer, board: Board, each: Elimination, other: int) -> Relation:
    """The dominator's payoff against the strategy's. In a zero-sum game the printed entries are compared."""
    payoffs, sign = board.own[each.player], -1 if board.zero_sum and each.player else 1
    own = board.number(sign * payoffs[each.strategy][other])
    mixed = nonzero(
        w.brief(exact_form(each.by[k]), EXACT) * board.number(sign * payoffs[k][other]) for k in support(each.by)
    )
    difference = w.value(mixed) - w.value(own)
    order: Sign = ">" if difference > 0 else "<" if difference < 0 else "="
    if len(support(each.by)) == 1:
        return relation(mixed, order, own)
    return equation(mixed, w.brief(mixed, EXACT)).then(order, own)


def _reason(w: Writer, board: Board, each: Elimination, others: Sequence[int]) -> None:
    claim = w.words(
        "For {player}, {strategy} is {how} dominated by {by}",
        "Für {player} wird {strategy} durch {by} {how} dominiert",
        player=board.players[each.player],
        strategy=board.named(each.player, each.strategy),
        how=w.label("strictly", "strikt") if each.strict else w.label("weakly", "schwach"),
        by=_dominator(w, board, each),
    )
    if board.zero_sum and each.player:
        claim += w.words(" (the entries are losses)", " (die Einträge sind Verluste)")
    against = w.label("against", "gegen")
    lines = [(f"{against} {board.named(1 - each.player, j)}", _comparison(w, board, each, j)) for j in others]
    if len(support(each.by)) == 1:
        w.add(Paragraph(text(claim, ": ", w.listed(text(line, " ", where) for where, line in lines), ".")))
    else:
        w.add(Paragraph(text(claim, ":")))
        w.table([], [[f"{where}:", line] for where, line in lines], align="l", plain=True)


def _gains(board: Board, each: Elimination, others: Sequence[int]) -> list[Expr]:
    payoffs, used = board.own[each.player], support(each.by)
    return [
        total(exact_form(each.by[k]) * exact_form(payoffs[k][j]) for k in used) - exact_form(payoffs[each.strategy][j])
        for j in others
    ]


def _summary(w: Writer, board: Board, steps: Sequence[tuple[Elimination, list[int]]]) -> None:
    w.say(
        "The table gives the least and the most that the switch gains, over the opponent's remaining strategies.",
        "Die Tabelle nennt den kleinsten und den größten Zugewinn des Wechsels, gebildet über die verbliebenen "
        "Strategien der Gegenseite.",
    )
    rows = []
    for each, others in steps[:_MOST_LISTED]:
        gains = _gains(board, each, others)
        extremes = [w.brief(call(end, *gains)) for end in ("min", "max")]
        rows.append([board.named(each.player, each.strategy), _dominator(w, board, each), *extremes])
    header = [
        ("Strategy", "Strategie"),
        ("Dominated by", "Dominiert durch"),
        ("Least", "Mindestens"),
        ("Most", "Höchstens"),
    ]
    w.table([w.label(*words) for words in header], rows, align="llr")
    if more := len(steps) - len(rows):
        w.say(
            "{n} more {n?strategy goes|strategies go} in the same way.",
            "Ebenso {n?entfällt|entfallen} {n} weitere {n?Strategie|Strategien}.",
            n=more,
        )


def _struck_matrix(w: Writer, board: Board, left: Sequence[Sequence[int]]) -> None:
    def entry(i: int, j: int) -> Text | Styled:
        payoffs = [board.payoff(0, i, j), *[board.payoff(1, j, i)] * (not board.zero_sum)]
        cell = joined(payoffs, "; " if w.locale == "de" else ", ")
        return cell if i in left[0] and j in left[1] else Styled(cell, "struck")

    def label(player: int, k: int) -> str | Styled:
        name = board.strategies[player][k]
        return name if k in left[player] else Styled(text(name), "struck")

    live, board.live = board.live, [range(size) for size in board.sizes]
    board.matrix(entry, label)
    board.live = live


def _is_brief(each: Elimination) -> bool:
    return len(support(each.by)) <= _MOST_MIXED and all(is_short(chance, 5) for chance in each.by)


def _principle(w: Writer, weak: bool) -> None:
    if weak:
        w.step("Weakly dominated strategies", "Schwach dominierte Strategien")
        w.say(
            "A strategy is weakly dominated if another strategy, or a mixture, never does worse and sometimes does "
            "better. Striking such strategies out can lose equilibria, and what remains can depend on the order. Here "
            "we start from the whole game; the players take turns, {row} first, and mixtures are the last resort.",
            "Eine Strategie ist schwach dominiert, wenn eine andere Strategie oder eine Mischung nie schlechter und "
            "manchmal besser abschneidet. Beim Streichen solcher Strategien können Gleichgewichte verloren gehen, und "
            "das Ergebnis kann von der Reihenfolge abhängen. Wir gehen vom ganzen Spiel aus, streichen abwechselnd, "
            "zuerst bei {row}, und greifen erst zuletzt zu Mischungen.",
        )
    else:
        w.step("Strictly dominated strategies", "Strikt dominierte Strategien")
        w.say(
            "A strategy is strictly dominated if another strategy, or a mixture, does better whatever the opponent "
            "plays. No equilibrium uses it, so it can be struck out.",
            "Eine Strategie ist strikt dominiert, wenn eine andere Strategie oder eine Mischung besser abschneidet, "
            "was auch immer die Gegenseite spielt. Sie kommt in keinem Gleichgewicht vor und kann gestrichen werden.",
        )


def write(w: Writer, board: Board, eliminations: Sequence[Elimination]) -> None:
    """One step. It speaks of weak dominance if any elimination needs that."""
    weak = not all(each.strict for each in eliminations)
    _principle(w, weak)
    if not eliminations:
        w.also("This game has no such strategy.", "In diesem Spiel gibt es keine solche Strategie.")
        return
    if eliminations[-1].round > 1:
        w.also(
            "Each comparison takes in only the strategies that are still left.",
            "Verglichen wird jeweils nur in den noch verbliebenen Zeilen und Spalten.",
        )
    steps = list(_with_opponents(board, eliminations))
    for in_full, run in groupby(steps, lambda step: board.is_shown and _is_brief(step[0])):
        if in_full:
            for step in run:
                _reason(w, board, *step)
        else:
            _summary(w, board, list(run))
    if board.is_shown:
        _struck_matrix(w, board, remaining(board.sizes, eliminations))
    w.say(
        "None of the remaining strategies is {how} dominated.",
        "Von den übrigen Strategien ist keine {how} dominiert.",
        how=w.label("weakly", "schwach") if weak else w.label("strictly", "strikt"),
    )


def _what_is_left(w: Writer, board: Board, eliminations: Sequence[Elimination]) -> Text:
    rows, columns = remaining(board.sizes, eliminations)
    if len(rows) == len(columns) == 1:
        return w.words("only the cell {cell}", "nur das Feld {cell}", cell=board.cell(rows[0], columns[0]))
    return w.words(
        "{rows} for {row}, and {columns} for {column}",
        "für {row} {rows} und für {column} {columns}",
        rows=_names(w, board, 0, rows),
        columns=_names(w, board, 1, columns),
    )


def conclude(w: Writer, board: Board, strict: Sequence[Elimination], weak: Sequence[Elimination]) -> None:
    if not weak:
        w.say("No strategy is dominated, strictly or weakly.", "Keine Strategie ist strikt oder schwach dominiert.")
        return
    if strict:
        w.say(
            "Iterated elimination of strictly dominated strategies leaves {left}.",
            "Wiederholtes Streichen strikt dominierter Strategien lässt {left} übrig.",
            left=_what_is_left(w, board, strict),
        )
    else:
        w.say("No strategy is strictly dominated.", "Keine Strategie ist strikt dominiert.")
    if remaining(board.sizes, weak) == remaining(board.sizes, strict):
        w.also("Weak dominance leaves the same.", "Schwache Dominanz führt zum selben Ergebnis.")
    else:
        w.also(
            "Eliminating weakly dominated strategies, in the order above, leaves {left}.",
            "Das Streichen schwach dominierter Strategien lässt in der obigen Reihenfolge {left} übrig.",
            left=_what_is_left(w, board, weak),
        )
