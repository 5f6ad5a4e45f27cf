"""The best correlated equilibrium: its conditions, the distribution, and the dual proof that no total is higher."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product

from exactgames.derivation.game.board import Board
from exactgames.derivation.numbers import EXACT, NUMBER, exact_form, is_short
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Notation, Text
from exactgames.document.expressions import Expr, Stated, Sym, call, equation, nonzero, shown, total
from exactgames.games.correlated import Correlated, Incentive, certified, incentives

Cell = tuple[int, int]
_MOST_IN_FULL = 4  # strategies of a player for which every condition is written out
_MOST_LISTED = 16


def _cells(board: Board) -> list[Cell]:
    return list(product(*map(range, board.sizes)))  # type: ignore[arg-type]


def _used(board: Board, correlated: Correlated) -> dict[Cell, Fraction]:
    return {(i, j): chance for i, j in _cells(board) if (chance := correlated.distribution[i][j])}


def _exact(w: Writer, value: Fraction) -> Expr:
    return w.brief(exact_form(value), EXACT)


def _switch(w: Writer, board: Board, each: Incentive) -> Text:
    told, instead = (board.strategies[each.player][k] for k in (each.told, each.instead))
    return w.words("{told} rather than {instead}", "{told} statt {instead}", told=told, instead=instead)


def _advantage(board: Board, each: Incentive, chance: Callable[[Cell], Expr]) -> Expr:
    """What obeying gains. Each factor stands for the difference of two payoffs of the matrix."""

    def difference(cell: Cell) -> Expr:
        other = cell[1 - each.player]
        meaning = board.payoff(each.player, each.told, other) - board.payoff(each.player, each.instead, other)
        return Stated(shown(board.number(each.advantages[cell])), meaning)

    return nonzero(difference(cell) * chance(cell) for cell in each.advantages)


def _both(board: Board, cell: Cell) -> Expr:
    """The sum of the cell's payoffs."""
    both = board.payoff(0, *cell) + board.payoff(1, *cell[::-1])
    return Stated(shown(board.number(board.w.value(both))), both)


def _conditions(w: Writer, board: Board, conditions: Sequence[Incentive], stem: str, in_full: bool) -> None:
    w.step("Conditions for a correlated equilibrium", "Bedingungen für ein korreliertes Gleichgewicht")
    w.say(
        "A mediator draws the cell in row $i$ and column $j$ with chance {z}, and tells each player only their own "
        "strategy. This is a correlated equilibrium if obeying is always at least as good as any switch.",
        "Ein Vermittler lost das Feld in Zeile $i$ und Spalte $j$ mit der Wahrscheinlichkeit {z} aus und nennt jeder "
        "Seite nur ihre eigene Strategie. Ein korreliertes Gleichgewicht liegt vor, wenn es stets mindestens so gut "
        "ist, der Empfehlung zu folgen, wie zu wechseln.",
        z=Notation(f"{stem}_{{ij}}"),
    )
    if not conditions:
        w.also("Here nobody can switch.", "Hier kann niemand wechseln.")
        return
    w.also(
        "For each recommendation and each switch, take the advantage of obeying (the difference of the two payoffs) in "
        "every cell, and weight it with the cell's chance. The sum must not be negative.",
        "Für jede Empfehlung und jeden Wechsel wird der Vorteil des Befolgens (die Differenz der beiden Auszahlungen) "
        "in jedem Feld mit dessen Wahrscheinlichkeit gewichtet. Die Summe darf nicht negativ sein.",
    )
    if not in_full:
        w.also("That makes {n} linear conditions.", "Das ergibt {n} lineare Bedingungen.", n=len(conditions))


def _distribution(w: Writer, board: Board, correlated: Correlated) -> None:
    used = _used(board, correlated)
    if board.is_shown and max(board.sizes) <= 8:
        live, board.live = board.live, [range(size) for size in board.sizes]
        board.matrix(lambda i, j: board.stated(correlated.distribution[i][j]))
        board.live = live
        return
    likeliest = sorted(used, key=used.__getitem__, reverse=True)[:_MOST_LISTED]
    rows = [[board.cell(*cell), board.stated(used[cell])] for cell in likeliest]
    if len(used) > len(rows):
        others = w.words("{n} more {n?cell|cells}", "{n} {n?weiteres Feld|weitere Felder}", n=len(used) - len(rows))
        rows.append([others, board.stated(1 - sum(used[cell] for cell in likeliest))])
    w.table([w.label("Cell", "Feld"), w.label("Chance", "Wahrscheinlichkeit")], rows)


def _obeyed(w: Writer, board: Board, conditions: Sequence[Incentive], used: dict[Cell, Fraction], stem: str) -> None:
    """Each condition in symbols, and with the chances put in."""
    names = {(i, j): Sym(f"{stem}_{{{i + 1}{j + 1}}}") for i, j in _cells(board)}
    for cell, name in names.items():
        w.let(name, used.get(cell, Fraction(0)))
    rows = []
    for each in conditions:
        numbers = _advantage(board, each, lambda cell: _exact(w, used.get(cell, Fraction(0))))
        line = equation(_advantage(board, each, names.__getitem__), numbers, w.brief(numbers, EXACT))
        rows.append([[_switch(w, board, each), ":"], line.then("≥", 0)])
    w.say("It meets every condition:", "Sie erfüllt alle Bedingungen:")
    w.table([], rows, align="l")
    for name in names.values():
        w.let(name, None)


def _obeyed_in_short(w: Writer, board: Board, conditions: Sequence[Incentive], used: dict[Cell, Fraction]) -> None:
    sums = (
        total(exact_form(gain) * exact_form(used[cell]) for cell, gain in each.advantages.items() if cell in used)
        for each in conditions
    )
    w.say(
        "It meets every condition: computed exactly, the least of the sums is {least}.",
        "Sie erfüllt alle Bedingungen: Exakt gerechnet ist die kleinste der Summen {least}.",
        least=w.brief(call("min", *sums)),
    )


def _bound(w: Writer, board: Board, name: Sym, weighted: Sequence[tuple[Incentive, Fraction]], in_full: bool) -> None:
    w.step("No total is higher", "Keine Gesamtauszahlung ist höher")
    if not weighted:
        w.say(
            "In no cell do the two payoffs add up to more than {most}, so no distribution does better.",
            "In keinem Feld ergeben die beiden Auszahlungen zusammen mehr als {most}; keine Verteilung ist also "
            "besser.",
            most=w.brief(call("max", *(_both(board, cell) for cell in _cells(board)))),
        )
        return
    w.say(
        "Give each condition a weight of at least zero, and add the weighted advantages to each cell's total payoff. "
        "In a correlated equilibrium this cannot lower the expected total, so the largest of the new entries is an "
        "upper bound.",
        "Wir geben jeder Bedingung ein nichtnegatives Gewicht und addieren in jedem Feld die gewichteten Vorteile zur "
        "Gesamtauszahlung. In einem korrelierten Gleichgewicht kann der Erwartungswert dadurch nicht sinken; der "
        "größte neue Eintrag ist also eine obere Schranke.",
    )
    entries = {cell: [_both(board, cell)] for cell in _cells(board)}
    for each, weight in weighted:
        for cell, gain in each.advantages.items():
            entries[cell].append((_exact(w, weight) if in_full else exact_form(weight)) * board.number(gain))
    sums = {cell: nonzero(parts) for cell, parts in entries.items()}
    if in_full:
        weights = (
            w.words(
                "{weight} for {switch}",
                "{weight} für {switch}",
                weight=_exact(w, weight),
                switch=_switch(w, board, each),
            )
            for each, weight in weighted
        )
        w.also(
            "The dual program gives the weights {weights}, and zero for any other.",
            "Das duale Programm liefert die Gewichte {weights}, sonst null.",
            weights=w.listed(weights),
        )
        rows = [
            [board.cell(*cell), equation(each, w.brief(each, EXACT)).then("≤", name)] for cell, each in sums.items()
        ]
        w.table([], rows, align="l")
    else:
        w.also(
            "The dual program gives {n|condition|conditions} a positive weight. Computed exactly, the largest entry "
            "is then {most}.",
            "Das duale Programm gibt {n|Bedingung|Bedingungen} ein positives Gewicht. Exakt gerechnet ist der größte "
            "Eintrag dann {most}.",
            n=len(weighted),
            most=w.chain(name, w.brief(call("max", *sums.values()))),
        )
    w.say("The distribution above reaches this bound.", "Die obige Verteilung erreicht diese Schranke.")


def _total_name(w: Writer) -> Sym:
    return w.fresh("W", "G")


def write(w: Writer, board: Board, correlated: Correlated) -> None:
    conditions, used, weights = incentives(board.a, board.b), _used(board, correlated), certified(board.a, board.b)[1]
    if correlated.total == max(w.value(_both(board, cell)) for cell in _cells(board)):
        weights = []
    numbers = [*used.values(), *weights, correlated.total]
    in_full = board.is_shown and max(board.sizes) <= _MOST_IN_FULL and all(is_short(each, 6) for each in numbers)
    stem, name = w.fresh_stem("z", r"\pi"), _total_name(w)
    _conditions(w, board, conditions, stem, in_full)
    w.step("The best distribution", "Die beste Verteilung")
    w.say(
        "Maximising the expected total payoff {name} under these conditions is a linear program. The simplex method "
        "gives this distribution:",
        "Die erwartete Gesamtauszahlung {name} unter diesen Bedingungen zu maximieren, ist ein lineares Programm. Das "
        "Simplexverfahren liefert diese Verteilung:",
        name=Notation(name.tex),
    )
    _distribution(w, board, correlated)
    if conditions and in_full:
        _obeyed(w, board, conditions, used, stem)
    elif conditions:
        _obeyed_in_short(w, board, conditions, used)
    w.say(
        "Weighting each cell's total payoff with its chance gives",
        "Die Gesamtauszahlungen der Felder, mit ihren Wahrscheinlichkeiten gewichtet, ergeben",
    )
    expected = total(
        (_exact(w, chance) if in_full else exact_form(chance)) * _both(board, cell) for cell, chance in used.items()
    )
    w.let(name, expected)
    w.show(w.chain(name, *[expected] * in_full, *w.results(correlated.total, NUMBER)))
    _bound(w, board, name, [(each, weight) for each, weight in zip(conditions, weights) if weight], in_full)


def conclude(w: Writer, board: Board, correlated: Correlated) -> None:
    used = _used(board, correlated)
    first, second = (
        board.stated(payoff, total(exact_form(z) * board.payoff(k, cell[k], cell[1 - k]) for cell, z in used.items()))
        for k, payoff in enumerate(correlated.payoffs)
    )
    if len(used) == 1:
        w.say(
            "A best correlated equilibrium always recommends {cell}.",
            "Ein bestes korreliertes Gleichgewicht empfiehlt immer {cell}.",
            cell=board.cell(*next(iter(used))),
        )
    elif len(used) <= 6:
        chances = (
            w.words(
                "{cell} with chance {z}", "{cell} mit Wahrscheinlichkeit {z}", cell=board.cell(*cell), z=board.stated(z)
            )
            for cell, z in used.items()
        )
        w.say(
            "A best correlated equilibrium recommends {cells}.",
            "Ein bestes korreliertes Gleichgewicht empfiehlt {cells}.",
            cells=w.listed(chances),
        )
    else:
        w.say(
            "The distribution above is a best correlated equilibrium.",
            "Die obige Verteilung ist ein bestes korreliertes Gleichgewicht.",
        )
    w.also(
        "In it {row} expects {first} and {column} {second}, and the total payoff is",
        "Darin erwartet {row} die Auszahlung {first} und {column} die Auszahlung {second}, zusammen",
        first=first,
        second=second,
    )
    w.conclude(_total_name(w), correlated.total, NUMBER)
