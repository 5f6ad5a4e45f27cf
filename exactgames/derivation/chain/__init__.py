"""The worked solution of a `chain` problem. Each method's check is the other method's formula."""

from typing import Any

from exactgames.derivation.chain import conclusion, first_step, fundamental, statement
from exactgames.derivation.chain.setting import Setting
from exactgames.derivation.writer import Writer
from exactgames.problems.chain import Chain

METHODS = ("first-step", "fundamental")


def write(w: Writer, problem: Chain, answers: dict[str, Any], method: str | None) -> None:
    w.problem("An absorbing Markov chain", "Eine absorbierende Markow-Kette")
    if not problem.chain.absorbing or problem.chain.never_absorbed:
        w.title = w.label("A Markov chain", "Eine Markow-Kette")
    s = Setting(w, problem, answers)
    statement.state(w, s)
    statement.classify(w, s)
    by_matrix = method == "fundamental"
    if not by_matrix and problem.chain.passed:
        first_step.write(w, s)
    if s.inner and (by_matrix or s.asks("fundamental")):
        fundamental.invert(w, s)
    if by_matrix and problem.chain.passed:
        fundamental.read_off(w, s)
    conclusion.check(w, s, by_matrix)
    conclusion.conclude(w, s)
