"""The worked solution of a `ruin` problem."""

from typing import Any

from exactgames.derivation.ruin import conclusion, cost, distribution, paths, staked, statement, timid
from exactgames.derivation.ruin.setting import INVERSE, Setting
from exactgames.derivation.writer import Writer
from exactgames.problems.ruin import Ruin
from exactgames.ruin.moivre import TimidPlay
from exactgames.ruin.walk import Over, Stuck

METHODS = ("formula", "characteristic", "telescoping", "martingale", "wald", "fundamental", "limit")


def _play(w: Writer, s: Setting, method: str | None) -> None:
    if isinstance(s.play, Over | Stuck):
        statement.settled(w, s)
    elif s.play.target is None:
        from exactgames.derivation.ruin import unlimited

        unlimited.write(w, s, method)
    else:
        (timid if isinstance(s.play, TimidPlay) else staked).write(w, s, method)


def write(w: Writer, problem: Ruin, answers: dict[str, Any], method: str | None) -> None:
    w.problem("Gambler's ruin", "Der Ruin des Spielers")
    s = Setting(w, problem, answers)
    statement.state(w, s)
    if answers.keys() & INVERSE:
        from exactgames.derivation.ruin import inverse

        inverse.write(w, s, None if s.plays else method)
        if not s.plays:
            conclusion.check(w, s)
            w.answer()
            s.conclusions.pop()()
            return
    settings = [s, *map(s.in_case, problem.cases[1:])]
    for each in settings:
        with each.in_force():
            _play(w, each, method)
            cost.write(w, each)
    distribution.write(w, s)
    paths.draw(w, s)
    if "optimal_stakes" in answers or problem.rule == "optimal":
        from exactgames.derivation.ruin import optimal

        optimal.write(w, s)
    if "comparison" in answers:
        from exactgames.derivation.ruin import comparison

        comparison.write(w, s)
    conclusion.check(w, s)
    conclusion.conclude(w, settings)
