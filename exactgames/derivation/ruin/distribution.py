"""The distribution of the duration."""

from fractions import Fraction

from exactgames.derivation.numbers import Look
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Relation, Sym, expr
from exactgames.exact.values import Bounded


def _ended(w: Writer, s: Setting, games: int, level: Fraction) -> Relation:
    """P(T ≤ n), with enough digits to show on which side of the level it lies."""
    chance = sum(s.play.within(games, exact=False))
    if isinstance(chance, Bounded) and level in chance:
        chance = sum(s.play.within(games))
    name = Sym(w.fresh("F", "G").tex)(w.brief(games))
    w.let(name, chance)
    value = w.value(name)
    looks = (Look(digits) for digits in range(4, 60))
    shown: Expr = next(
        n
        for look in looks
        for n in [w.brief(name, look)]
        if (w.scope.value(n, printed=True) == level) == (value == level)
    )
    return w.chain(name, shown).then("<" if value < level else "≥", w.brief(level))


def write(w: Writer, s: Setting) -> None:
    if not s.asks("median"):
        return
    games, level = int(s.value("median")), Fraction(1, 2)
    w.step("The median duration", "Der Median der Spieldauer")
    w.say(
        "Let {F} be the chance that play is over within $n$ games. It is found by carrying the chances of all "
        "fortunes forward, game by game. The median {m} is the first $n$ at which it reaches one half:",
        "{F} sei die Wahrscheinlichkeit, dass nach höchstens $n$ Spielen Schluss ist. Man erhält sie, indem man die "
        "Wahrscheinlichkeiten aller Kapitalstände Spiel für Spiel fortschreibt. Der Median {m} ist das erste $n$, bei "
        "dem sie ein Halb erreicht:",
        F=w.fresh("F", "G")(Sym("n")),
        m=s.names["median"],
    )
    w.show(_ended(w, s, games - 1, level), _ended(w, s, games, level), layout="beside")
    w.let(s.names["median"], expr(games))
