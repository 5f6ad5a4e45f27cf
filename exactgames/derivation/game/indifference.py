"""A mixed equilibrium from the indifference equations, solved line by line with SymPy."""

from collections.abc import Sequence

import sympy

from exactgames.derivation.game.board import Board
from exactgames.derivation.numbers import CHANCE, EXACT, is_short
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Relation, Sym, equation, nonzero, total
from exactgames.document.symbols import display
from exactgames.exact.symbolic import tidy
from exactgames.exact.values import Formula, leaves, to_formula
from exactgames.games.bimatrix import Equilibrium, against, support

_LINE_BY_LINE = 4


class Mixing:
    """One player's unknown chances, and what the opponent's strategies yield against them."""

    def __init__(self, w: Writer, board: Board, player: int, used: Sequence[int]) -> None:
        self.w, self.board, self.player, self.used = w, board, player, used
        letter = board.letters[player]
        self.names = [Sym(letter)] if len(used) == 2 else [Sym(f"{letter}_{{{i + 1}}}") for i in used[:-1]]
        self.unknowns = [sympy.Dummy() for _ in self.names]
        self.chances = dict(zip(used, [*self.names, total([1, *(-name for name in self.names)])]))
        self.sign = -1 if board.zero_sum and player == 0 else 1  # a zero-sum game is told in the row player's payoffs

    def written(self, reply: int) -> Expr:
        return self.board.earning(
            1 - self.player, reply, [self.chances.get(i) for i in range(self.board.sizes[self.player])], self.sign
        )

    def formula(self, reply: int) -> Formula:
        payoffs = self.board.own[1 - self.player][reply]
        return sympy.expand(
            sum(
                self.sign * to_formula(payoffs[i]) * x
                for i, x in zip(self.used, [*self.unknowns, 1 - sum(self.unknowns)])
            )
        )

    def collected(self, formula: Formula, decimals: bool = True) -> Expr:
        """A linear formula as its constant and a multiple of each unknown."""
        number = self.board.number if decimals else display
        formula = sympy.expand(formula)
        terms = [number(tidy(formula.coeff(x))) * name for x, name in zip(self.unknowns, self.names)]
        return nonzero([number(tidy(formula.subs(dict.fromkeys(self.unknowns, 0)))), *terms])

    def normal(self, difference: Formula, decimals: bool = True) -> tuple[Formula, Formula, Relation]:
        constant = sympy.expand(difference).subs(dict.fromkeys(self.unknowns, 0))
        left = sympy.expand(difference - constant)
        leading = next(c for x in self.unknowns if (c := tidy(left.coeff(x))) != 0)
        if to_formula(leading).could_extract_minus_sign():
            left, constant = -left, -constant
        return left, -constant, equation(self.collected(left, decimals), self.collected(-constant, decimals))


def _independent(mixing: Mixing, replies: Sequence[int]) -> list[int]:
    """As many of the replies as it takes to fix the mix."""
    chosen = [replies[0]]
    rows: list[list[Formula]] = []
    for reply in replies[1:]:
        difference = mixing.formula(replies[0]) - mixing.formula(reply)
        row = [sympy.expand(difference).coeff(x) for x in mixing.unknowns]
        if len(rows) < len(row) and sympy.Matrix([*rows, row]).to_DM().to_field().rank() > len(rows):
            chosen, rows = [*chosen, reply], [*rows, row]
    return chosen


def _eliminate(w: Writer, mixing: Mixing, differences: list[Formula]) -> None:
    """Solve one equation for one unknown and put that into the rest, until one unknown is left; then go back."""
    solved = []
    while differences:
        x, name, chosen = next(
            (x, name, d)
            for x, name in zip(mixing.unknowns, mixing.names)
            for d in differences
            if tidy(sympy.expand(d).coeff(x)) != 0
        )
        (value,) = sympy.solve(chosen, x)
        form = mixing.collected(value, decimals=False)
        solved.append((name, form))
        differences = [d.subs(x, value) for d in differences if d is not chosen]
        if differences:
            w.say(
                "The equation {line} gives {value}. Put in, that leaves",
                "Die Gleichung {line} liefert {value}. Eingesetzt bleibt",
                line=mixing.normal(chosen, len(solved) == 1)[2],
                value=equation(name, form),
            )
            w.show(*(mixing.normal(d, decimals=False)[2] for d in differences), layout="beside")
    w.say("Going back through the equations:", "Rückwärts eingesetzt ergibt sich:")
    w.show(
        *(equation(name, w.put_in(form, EXACT), w.brief(name, EXACT)) for name, form in reversed(solved)),
        layout="beside",
    )


def _mix(w: Writer, board: Board, player: int, equilibrium: Equilibrium) -> None:
    mix, other = equilibrium.strategies[player], 1 - player
    mixing = Mixing(w, board, player, support(mix))
    gaps = [tidy(payoff - equilibrium.payoffs[other]) for payoff in against(board.own[other], mix)]
    theirs = support(equilibrium.strategies[other])
    replies = _independent(mixing, [*theirs, *(j for j, gap in enumerate(gaps) if gap == 0 and j not in theirs)])
    for name, i in zip(mixing.names, mixing.used):
        w.let(name, mix[i])
    plays = [
        w.words("{s} with chance {x}", "{s} mit Wahrscheinlichkeit {x}", s=board.named(player, i), x=w.stating(x))
        for i, x in mixing.chances.items()
    ]
    w.say("Let {me} play {plays}.", "{me} spiele {plays}.", me=board.players[player], plays=w.listed(plays))
    w.also(
        "Against each choice of {other}, {row} then expects" if board.zero_sum else "Each choice of {other} then earns",
        "Je nach Wahl von {other} erwartet {row} dann"
        if board.zero_sum
        else "Je nach eigener Wahl erwartet {other} dann",
        other=board.players[other],
    )
    lines = {j: mixing.collected(mixing.formula(j)) for j in replies}
    w.table(
        [],
        ([board.strategies[other][j] + ":", _shown(w, equation(mixing.written(j), lines[j]))] for j in replies),
        align="ll",
        plain=True,
    )
    if not set(replies) <= set(theirs):
        w.say(
            "The mix can be shifted until another strategy becomes just as good for {other}:",
            "Die Mischung lässt sich verschieben, bis für {other} eine weitere Strategie ebenso gut wird:",
            other=board.players[other],
        )
    else:
        w.say(
            "{other} is willing to use "
            + ("both" if len(replies) == 2 else "all of these")
            + " only if they are equally good:",
            "{other} ist nur dann zu "
            + ("beidem" if len(replies) == 2 else "allen")
            + " bereit, wenn die Werte gleich sind:",
            other=board.players[other],
        )
    differences = [mixing.formula(replies[0]) - mixing.formula(j) for j in replies[1:]]
    if len(differences) == 1:
        (solution,) = sympy.solve(differences[0], mixing.unknowns[0])
        result = w.chain(mixing.names[0], *w.results(tidy(solution), CHANCE))
        w.solve(equation(*lines.values()), mixing.normal(differences[0])[2], result)
        return
    for j, difference in zip(replies[1:], differences):
        w.solve(equation(lines[replies[0]], lines[j]), mixing.normal(difference)[2])
    _eliminate(w, mixing, differences)


def _shown(w: Writer, line: Relation) -> Relation | Expr:
    return line if line.signs else w.stating(line.terms[0])


def _name_supports(w: Writer, board: Board, supports: Sequence[Sequence[int]]) -> None:
    mine, theirs = (w.listed(board.named(k, i) for i in used) for k, used in enumerate(supports))
    w.also(
        "We look for an equilibrium in which {row} uses only {mine}, and {column} only {theirs}.",
        "Wir suchen ein Gleichgewicht, in dem {row} nur {mine} und {column} nur {theirs} verwendet.",
        mine=mine,
        theirs=theirs,
    )


def is_worked(board: Board, equilibrium: Equilibrium) -> bool:
    """Whether the equilibrium is mixed, and small enough to be solved for line by line."""
    largest = max(len(support(mix)) for mix in equilibrium.strategies)
    return (
        board.is_shown and 1 < largest <= _LINE_BY_LINE and all(is_short(x, 7) for x in leaves(equilibrium.strategies))
    )


def derive(w: Writer, board: Board, equilibrium: Equilibrium, number: int | None) -> None:
    """`number` is its place in the answer, if there are several to be told apart."""
    supports = [support(mix) for mix in equilibrium.strategies]
    named = all(list(used) == list(live) for used, live in zip(supports, board.live))
    for player, used in enumerate(supports):
        if len(used) == 1:
            continue
        which = w.label(" in equilibrium {n}", " im Gleichgewicht {n}", n=str(number)) if number else ""
        w.step("The mix of {me}{which}", "Die Mischung von {me}{which}", me=board.players[player], which=which)
        if not board.explained:
            board.explained = True
            w.say(
                "A player mixes only among strategies that pay the same. So each player's mix is fixed by the need "
                "to leave the other indifferent.",
                "Gemischt wird nur zwischen Strategien, die gleich viel einbringen. Die eigene Mischung ergibt sich "
                "also daraus, dass sie die Gegenseite indifferent macht.",
            )
        if not named:
            named = True
            _name_supports(w, board, supports)
        _mix(w, board, player, equilibrium)
