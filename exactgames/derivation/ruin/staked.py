"""A staking rule: the positions that it reaches, and an equation for each."""

from graphlib import CycleError, TopologicalSorter

from exactgames.derivation.numbers import CHANCE, NUMBER, Look
from exactgames.derivation.ruin import cost, distribution, figures
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Sym, equation, expr, nonzero
from exactgames.ruin.staked import StakedPlay
from exactgames.ruin.staking import Position

_IN_FULL, _LISTED = 6, 12


class _Equations:
    """The first-step equations of one quantity."""

    def __init__(self, w: Writer, s: Setting, quantity: str, function: Sym) -> None:
        assert isinstance(s.play, StakedPlay)
        self.w, self.s, self.play, self.quantity, self.function = w, s, s.play, quantity, function
        self.values = self.play.from_each(quantity)
        self.named: set[Position] = set()

    def at(self, position: Position) -> Expr:
        if self.play.staking.is_over(position):
            return expr(int(self.quantity == "win" and position.fortune > 0))
        name = self.function(self.w.brief(position.fortune))
        if position not in self.named:
            self.named.add(position)
            self.w.let(name, self.play.field.back(self.values[position]))
        return name

    def right_side(self, position: Position) -> Expr:
        staking, chances = self.play.staking, {1: self.s.p, -1: self.s.q}
        own = {"win": expr(0), "duration": expr(1), "wagered": self.w.brief(staking.stake(position))}[self.quantity]
        return nonzero(
            [own, *(chances[step] * self.at(staking.after(position, step)) for step in self.play.walk.steps)]
        )

    def solve(self, look: Look) -> None:
        w, positions = self.w, list(self.play.moves)
        try:
            order = [x for x in TopologicalSorter(self.play.moves).static_order() if x in self.play.moves]
        except CycleError:
            order = []
        if order and len(order) <= _IN_FULL:
            if len(order) > 1:
                w.also(
                    "No fortune can recur, so the values follow one by one from the end:",
                    "Kein Kapitalstand kann wiederkehren; die Werte ergeben sich daher der Reihe nach vom Ende her:",
                )
            w.show(*(w.worked(self.at(x), self.right_side(x), look=look) for x in order))
        else:
            w.show(
                *(
                    equation(self.at(x), self.right_side(x))
                    for x in positions[: _IN_FULL if len(positions) <= _IN_FULL else 3]
                )
            )
            if len(positions) > _IN_FULL:
                w.say(
                    "So it goes on, with one equation for each of the {n} fortunes.",
                    "So geht es weiter, mit einer Gleichung für jeden der {n} Kapitalstände.",
                    n=len(positions),
                )
            w.also(
                "Eliminating one unknown after another solves this linear system:",
                "Eliminiert man eine Unbekannte nach der anderen, erhält man die Lösung dieses linearen Systems:",
            )
            w.conclude_all([w.chain(self.at(x), *w.results(w.value(self.at(x)), look)) for x in positions[:_IN_FULL]])
        w.let(self.s.names[self.quantity], self.at(self.play.first))


def _positions(w: Writer, s: Setting, play: StakedPlay) -> None:
    w.step("The stakes", "Die Einsätze")
    w.say(
        "From the start, the rule leads to {n|fortune|fortunes} at which play goes on.",
        "Vom Start aus führt die Regel zu {n|Kapitalstand, bei dem|Kapitalständen, bei denen} weitergespielt wird.",
        n=len(play.moves),
    )
    if len(play.moves) > _LISTED:
        w.also("These are the first:", "Dies sind die ersten:")
    rows = []
    for position in list(play.moves)[:_LISTED]:
        x, y = expr(position.fortune), expr(play.staking.stake(position))
        rows.append([w.brief(each) for each in (x, y, x + y, x - y)])
    header = [
        w.label("Fortune", "Kapital"),
        w.label("Stake", "Einsatz"),
        w.label("After a win", "Nach Gewinn"),
        w.label("After a loss", "Nach Verlust"),
    ]
    w.table(header, rows, align="r")


def write(w: Writer, s: Setting) -> None:
    assert isinstance(s.play, StakedPlay)
    _positions(w, s, s.play)
    w.step("The chance of reaching the target", "Die Wahrscheinlichkeit, das Ziel zu erreichen")
    w.say(
        "Let {Vx} be the chance of reaching the target from a fortune of {x}. It is one at the target and zero at "
        "ruin. In between, it is the mean of the chances after the next game.",
        "{Vx} sei die Wahrscheinlichkeit, vom Kapital {x} aus das Ziel zu erreichen. Am Ziel ist sie eins, beim Ruin "
        "null. Dazwischen ist sie das Mittel der Chancen nach dem nächsten Spiel.",
        Vx=s.V(s.x),
    )
    _Equations(w, s, "win", s.V).solve(CHANCE)
    w.say(
        "We write {P} for the chance from the start.",
        "Für die Wahrscheinlichkeit vom Start aus schreiben wir {P}.",
        P=s.P,
    )
    cost.ruin(w, s)
    if s.asks("win", "ruin"):
        figures.chance_against_bankroll(w, s)
    if s.asks("duration"):
        w.step("The expected duration", "Die erwartete Spieldauer")
        function = w.fresh("D", "d")
        w.say(
            "The mean {Dx} of the number {T} of games follows in the same way, counting one for the game at hand.",
            "Den Erwartungswert {Dx} der Anzahl {T} der Spiele erhält man ebenso; das anstehende Spiel zählt dabei "
            "eins.",
            Dx=function(s.x),
        )
        _Equations(w, s, "duration", function).solve(NUMBER)
    if s.asks("wagered", "loss", "loss_from_stakes"):
        w.step("The expected sum of the stakes", "Die erwartete Einsatzsumme")
        function = w.fresh("G", "g")
        w.say(
            "For the mean {Gx} of the sum {S} of all stakes, each game counts with its stake.",
            "Beim Erwartungswert {Gx} der Summe {S} aller Einsätze zählt jedes Spiel mit seinem Einsatz.",
            Gx=function(s.x),
        )
        _Equations(w, s, "wagered", function).solve(NUMBER)
    cost.write(w, s)
    distribution.write(w, s)
