"""How small and how large the chance can get as the unknown varies."""

from typing import Any

from exactgames.derivation.numbers import CHANCE, exact_form, is_short
from exactgames.derivation.ruin.sought import Sought
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Limit, Stated
from exactgames.document.symbols import display
from exactgames.exact.values import Exact, is_infinite
from exactgames.ruin.inverse import Inverse
from exactgames.ruin.inverse_chance import ChanceInverse
from exactgames.ruin.inverse_search import Search

_LARGEST_OFFSET = 1000  # the checker takes a limit with SymPy, which copes only with short numbers


def constant(w: Writer, q: Sought) -> None:
    setup, s = q.setup, q.s
    w.step("The chance does not depend on {unknown}", "Die Wahrscheinlichkeit hängt nicht von {unknown} ab")
    steps: list[Expr] = []
    if setup.settled is not None:
        w.say("Play is over before it begins:", "Das Spiel ist zu Ende, bevor es beginnt:")
    elif setup.walk.gain == 0 or setup.walk.drop == 0:
        w.say(
            "The fortune cannot both rise and fall, so the outcome is certain:",
            "Das Kapital kann nicht sowohl steigen als auch fallen; der Ausgang steht also fest:",
        )
    elif not q.question.in_chips:
        w.say(
            "Only the odds against winning one game matter, and they stay the same:",
            "Es kommt nur auf das Verhältnis von Verlust- zu Gewinnwahrscheinlichkeit an, und das bleibt gleich:",
        )
    elif setup.target is None:
        w.say(
            "The game does not favour the gambler, so against an unlimited opponent ruin is certain from any start:",
            "Das Spiel ist nicht günstig; gegen eine unbegrenzt reiche Bank ist der Ruin daher bei jedem Startkapital "
            "sicher:",
        )
    elif setup.is_timid:
        w.say(
            "In a fair game the chance is the start's share of the target, and here that share is fixed:",
            "Im fairen Spiel ist die Wahrscheinlichkeit der Anteil des Startkapitals am Ziel, und der steht hier fest:",
        )
        steps = [s.a / s.N, display(setup.start) / display(setup.target)]
    else:
        w.say(
            "Under bold play only the start's share of the target matters, and here that share is fixed:",
            "Beim kühnen Spiel kommt es nur auf den Anteil des Startkapitals am Ziel an, und der steht hier fest:",
        )
    w.show(w.chain(s.P, *steps, *w.results(q.curve.constant, CHANCE)))


def _at(w: Writer, q: Sought, x: Exact, chance: Exact) -> None:
    w.also(
        "For {at} the chance is {chance}.",
        "Für {at} beträgt die Wahrscheinlichkeit {chance}.",
        at=q.equals(q.x, x),
        chance=w.brief(exact_form(chance), CHANCE),
    )


def _far_end(w: Writer, q: Sought, curve: Inverse, x: Exact) -> None:
    r, (start, *target) = q.s.r, q.counts
    own, *goal = (q.setup.line(count)[0] for count in q.counts)
    steps: list[Expr] = []
    if q.is_fair:
        w.also(
            "As the chips grow in number, only the multiples of {unknown} count:",
            "Wächst die Zahl der Jetons, so zählen nur noch die Vielfachen von {unknown}:",
        )
    elif curve.ratio < 1:
        w.also(
            "Since {r} is below one, a power with a growing exponent dies away:",
            "Da {r} kleiner als eins ist, strebt eine Potenz mit wachsendem Exponenten gegen null:",
        )
        steps = [] if own else [1 - r ** display(start)]
    else:
        w.also(
            "Since {r} exceeds one, a power with a growing exponent outweighs all else:",
            "Da {r} größer als eins ist, überwiegt eine Potenz mit wachsendem Exponenten alles andere:",
        )
        steps = [1 / r ** display(target[0] - start)] if [own] == goal else []
    terms = [*steps, *w.results(curve.at_end(x), CHANCE)]
    is_modest = q.is_fair or (
        q.setup.stake == 1
        and is_short(curve.ratio, 4)
        and all(abs(offset) <= _LARGEST_OFFSET for _, offset in curve.terms)
    )
    limit = Limit(q.x, display(x), Stated(q.formula, q.formula))
    if is_modest:
        w.show(w.chain(limit, *terms))
    else:
        w.also("the limit is {limit}.", "Der Grenzwert ist {limit}.", limit=w.chain(*terms) if steps else terms[-1])


def _of_formula(w: Writer, q: Sought, curve: Inverse) -> None:
    if curve.peaks:
        w.say(
            "The extremes lie at the ends of the range of {unknown}, or where the derivative of the formula vanishes.",
            "Die Extremwerte liegen an den Rändern des Bereichs von {unknown} oder dort, wo die Ableitung der Formel "
            "verschwindet.",
        )
    else:
        w.say(
            "The derivative of the formula never vanishes, so the chance moves in one direction only, and the ends "
            "of the range of {unknown} bound it.",
            "Die Ableitung der Formel verschwindet nirgends. Die Wahrscheinlichkeit ändert sich also nur in einer "
            "Richtung, und die Ränder des Bereichs von {unknown} begrenzen sie.",
        )
    for x in (x for x in curve.ends if not is_infinite(x)):
        if curve.is_played(x):
            _at(w, q, x, curve.at_end(x))
        else:
            w.also(
                "As {unknown} approaches {end}, the chance tends to {chance}.",
                "Strebt {unknown} gegen {end}, so strebt die Wahrscheinlichkeit gegen {chance}.",
                end=x,
                chance=curve.at_end(x),
            )
    for x, chance in curve.peaks:
        w.also(
            "The derivative vanishes at {at}, where the chance is about {chance}.",
            "Die Ableitung verschwindet bei {at}; dort beträgt die Wahrscheinlichkeit etwa {chance}.",
            at=q.equals(q.x, x),
            chance=w.number(exact_form(chance), CHANCE),
        )
    for x in filter(is_infinite, curve.ends):
        _far_end(w, q, curve, x)


def _of_chance(w: Writer, q: Sought, curve: ChanceInverse) -> None:
    w.say(
        "The possible values of {unknown} run from {low} to {high}.",
        "Die möglichen Werte von {unknown} reichen von {low} bis {high}.",
        low=curve.ends[0],
        high=curve.ends[1],
    )
    if curve.is_monotone:
        w.also(
            "A better game never harms, so the two ends bound the chance.",
            "Ein besseres Spiel schadet nie; die beiden Ränder begrenzen also die Wahrscheinlichkeit.",
        )
    for x in curve.ends:
        _at(w, q, x, curve.at_end(x))
    for x, chance in curve.peaks:
        w.also("The derivative vanishes in between.", "Dazwischen verschwindet die Ableitung.")
        _at(w, q, x, chance)


def _of_search(w: Writer, q: Sought, curve: Search) -> None:
    w.say(
        "The chance moves with {unknown} in one direction only, so the ends of the range bound it.",
        "Die Wahrscheinlichkeit ändert sich mit {unknown} nur in einer Richtung; die Ränder des Bereichs begrenzen "
        "sie also.",
    )
    _at(w, q, curve.first, curve.chance_at(curve.first))
    if curve.last is not None:
        _at(w, q, curve.last, curve.far)
    else:
        w.also(
            "As {unknown} grows, it tends to {chance}.",
            "Mit wachsendem {unknown} strebt sie gegen {chance}.",
            chance=w.brief(exact_form(curve.far), CHANCE),
        )


_WRITERS: dict[type, Any] = {Inverse: _of_formula, ChanceInverse: _of_chance, Search: _of_search}


def write(w: Writer, q: Sought) -> None:
    if type(q.curve) in _WRITERS:
        w.step("Which chances are within reach", "Welche Wahrscheinlichkeiten erreichbar sind")
        _WRITERS[type(q.curve)](w, q, q.curve)
