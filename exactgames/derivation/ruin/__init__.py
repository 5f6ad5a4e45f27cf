"""The worked solution of a `ruin` problem."""

from typing import Any

from exactgames.derivation.ruin import conclusion, inverse, staked, statement, timid
from exactgames.derivation.ruin.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.problems.ruin import Ruin
from exactgames.ruin.moivre import TimidPlay
from exactgames.ruin.staked import StakedPlay

METHODS = ("formula", "characteristic")


def write(w: Writer, problem: Ruin, answers: dict[str, Any], method: str | None) -> None:
    w.problem("Gambler's ruin", "Der Ruin des Spielers")
    s = Setting(w, problem, problem.play, answers)
    statement.state(w, s)
    if problem.solve_for:
        inverse.write(w, s)
        return
    settings = [s]
    if isinstance(s.play, TimidPlay):
        timid.write(w, s, method or ("characteristic" if problem.has_formulas else "formula"))
    elif isinstance(s.play, StakedPlay):
        staked.write(w, s)
    else:
        statement.over(w, s)
    if problem.fair_case:
        settings.append(fair := s.when_fair())
        with fair.in_force():
            timid.write(w, fair, "characteristic")
    conclusion.check(w, s)
    conclusion.conclude(w, settings)
