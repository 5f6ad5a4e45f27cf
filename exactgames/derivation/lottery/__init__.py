"""The worked solution of a `lottery` problem."""

from typing import Any

from exactgames.derivation.lottery.conclusion import check, conclude
from exactgames.derivation.lottery.moments import moments, state
from exactgames.derivation.lottery.sheet import Sheet
from exactgames.derivation.lottery.utility import equivalents, utilities
from exactgames.derivation.writer import Writer
from exactgames.problems.lottery import Lottery

METHODS = ("expectation",)


def write(w: Writer, problem: Lottery, answers: dict[str, Any], method: str | None) -> None:
    w.problem(
        *(
            ("A choice under risk", "Eine Entscheidung unter Risiko")
            if problem.options
            else ("The worth of a lottery", "Der Wert einer Lotterie")
        )
    )
    w.assume(problem.domain())
    sheet = Sheet(w, problem, answers)
    for part in (state, moments, *[utilities] * sheet.valued, *[equivalents] * sheet.priced, check, conclude):
        part(w, sheet)
