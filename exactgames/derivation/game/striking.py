"""Iterated dominance: each strategy that is struck out, with the comparison that condemns it."""

from collections.abc import Sequence
from fractions import Fraction

from exactgames.derivation.checker import same
from exactgames.derivation.game.board import Board
from exactgames.derivation.numbers import EXACT, is_short
from exactgames.derivation.phrases import given
from exactgames.derivation.writer import Writer
from exactgames.document.blocks import Items, Styled, Text, joined, text
from exactgames.document.expressions import Constant, Decorated, Relation, Sign, call, equation, nonzero, total
from exactgames.exact.values import Exact, has_symbols, is_formula, leaves
from exactgames.games.bimatrix import support
from exactgames.games.dominance import Elimination, remaining

_WITH_REASONS = 24


def _sign(board: Board, gain: Exact, turned: int) -> Sign:
    """Between the two sides of a gain that is known not to be negative."""
    signs = {int(gain != 0)}
    if is_formula(gain):
        from exactgames.exact.signs import signs_of

        signs = signs_of(gain, board.game.assume)
    if 0 not in signs:
        return ">" if turned > 0 else "<"
    return "=" if signs == {0} and (not is_formula(gain) or same(gain, Fraction(0))) else "≥" if turned > 0 else "≤"


def _comparisons(w: Writer, board: Board, struck: Elimination, others: Sequence[int]) -> list[Relation]:
    """Against each of the opponent's strategies, the better payoff beside the worse; for many, the least gain."""
    own, used = board.own[struck.player], support(struck.by)
    if not board.is_worked or len(used) * len(others) > 12 or not all(is_short(struck.by[i], 4) for i in used):
        gains = [
            total([*(Constant(struck.by[i]) * Constant(own[i][j]) for i in used), -Constant(own[struck.strategy][j])])
            for j in others
        ]
        least = call("min", *gains)
        return [Relation((w.brief(least), given(0)), (">" if struck.strict else "≥",))]
    turned = -1 if board.zero_sum and struck.player else 1  # a zero-sum game is told in the row player's payoffs
    lines = []
    for j in others:
        mixed = nonzero(board.stated(struck.by[i]) * board.number(turned * own[i][j]) for i in used)
        worse = board.number(turned * own[struck.strategy][j])
        sign = _sign(board, turned * (w.value(mixed) - w.value(worse)), turned)
        lines.append((equation(mixed, w.brief(mixed, EXACT)) if used[1:] else equation(mixed)).then(sign, worse))
    return lines


def _reason(w: Writer, board: Board, struck: Elimination, others: Sequence[int]) -> Text:
    used = support(struck.by)
    shares = (text(board.stated(struck.by[i]), "\u00a0", board.named(struck.player, i)) for i in used)
    better = (
        w.words("the mix of {shares}", "der Mischung aus {shares}", shares=w.listed(shares))
        if used[1:]
        else board.named(struck.player, used[0])
    )
    lines = _comparisons(w, board, struck, others)
    lead = w.words(" the least gain is", " der kleinste Vorteil ist") if len(lines) < len(others) else ()
    return w.words(
        "For {me}, {worse} is {how} dominated by {better}:{lead} {lines}.",
        "Für {me} wird {worse} von {better} {how} dominiert:{lead} {lines}.",
        me=board.players[struck.player],
        worse=board.named(struck.player, struck.strategy),
        better=better,
        how=w.label("strictly", "strikt") if struck.strict else w.label("weakly", "schwach"),
        lead=lead,
        lines=joined(lines, "; "),
    )


def write(w: Writer, board: Board, eliminations: Sequence[Elimination]) -> None:
    if all(each.strict for each in eliminations):
        w.step("Dominated strategies", "Dominierte Strategien")
        w.say(
            "A strategy is strictly dominated if another, or a mix of others, does better whatever the opponent "
            "plays. No equilibrium uses it, so it can be struck out.",
            "Eine Strategie ist strikt dominiert, wenn eine andere oder eine Mischung anderer gegen jede Wahl der "
            "Gegenseite besser ist. Kein Gleichgewicht verwendet sie, also darf man sie streichen.",
        )
    else:
        w.step("Weakly dominated strategies", "Schwach dominierte Strategien")
        w.say(
            "For weak dominance it is enough never to do worse, and sometimes better. We start again from the whole "
            "game. Striking out such strategies can lose equilibria, and another order may leave others.",
            "Für schwache Dominanz genügt es, nie schlechter und manchmal besser zu sein. Wir beginnen wieder beim "
            "ganzen Spiel. Beim Streichen solcher Strategien können Gleichgewichte verloren gehen, und eine andere "
            "Reihenfolge kann anderes übrig lassen.",
        )
    if not eliminations:
        if has_symbols(*leaves(board.game.matrices)):
            w.also(
                "Here none is found that is dominated for all values of the symbols.",
                "Hier findet sich keine, die für alle Werte der Parameter dominiert ist.",
            )
        else:
            w.also("Here there is none.", "Hier gibt es keine.")
        return
    if board.zero_sum and board.is_shown and any(each.player for each in eliminations):
        w.also("For {column}, a smaller entry is better.", "Für {column} ist der kleinere Eintrag der bessere.")
    reasons = [
        (f"{done + 1}.", _reason(w, board, each, remaining(board.sizes, eliminations[:done])[1 - each.player]))
        for done, each in enumerate(eliminations[:_WITH_REASONS])
    ]
    w.add(Items(tuple(reasons)))
    if more := len(eliminations) - len(reasons):
        w.say(
            "In the same way, {n|further strategy goes|further strategies go}.",
            "Ebenso {n?entfällt|entfallen} {n|weitere Strategie|weitere Strategien}.",
            n=more,
        )
    if board.is_shown:
        left = remaining(board.sizes, eliminations)

        def unless(kept: bool, content: Text) -> Text:
            return content if kept else (Styled(content, "struck"),)

        board.matrix(
            lambda i, j: unless(i in left[0] and j in left[1], board.entry(i, j)),
            lambda player, k: unless(k in left[player], (board.strategies[player][k],)),
        )


def conclude(w: Writer, board: Board, strict: Sequence[Elimination], weak: Sequence[Elimination]) -> None:
    kinds = (w.words("Strict", "Strikte"), strict), (w.words("Weak", "Schwache"), weak)
    same = remaining(board.sizes, strict) == remaining(board.sizes, weak)
    for kind, struck in kinds[: 1 if same else 2]:
        rows, columns = (
            w.listed(board.named(k, i) for i in left) for k, left in enumerate(remaining(board.sizes, struck))
        )
        w.say(
            "{kind} dominance strikes out {count} {n?strategy|strategies}. That leaves {rows} for {row}, and "
            "{columns} for {column}.",
            "{kind} Dominanz streicht {count} {n?Strategie|Strategien}. {row} behält {rows}; "
            "{column} behält {columns}.",
            kind=kind,
            count=Decorated(given(len(struck)), "boxed"),
            n=len(struck),
            rows=rows,
            columns=columns,
        )
    if same:
        w.also("Weak dominance strikes out no more.", "Schwache Dominanz streicht nichts Weiteres.")
