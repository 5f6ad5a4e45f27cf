"""The symbols of a ruin problem: the user's own where there are any, and the usual ones otherwise."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from exactgames.derivation.numbers import CHANCE, EXACT, NUMBER, PERCENT, Look
from exactgames.derivation.writer import Writer
from exactgames.document.expressions import Expr, Sym, expr
from exactgames.document.symbols import symbol
from exactgames.exact.values import Formula, Value, has_symbols
from exactgames.problems.ruin import Ruin
from exactgames.ruin.walk import Play

LOOKS: dict[str, Look] = {"win": PERCENT, "ruin": PERCENT, "edge": PERCENT}


class Setting:
    def __init__(self, w: Writer, problem: Ruin, play: Play, answers: dict[str, Any]) -> None:
        self.w, self.problem, self.play, self.answers = w, problem, play, answers
        self.case: tuple[Formula, Formula] | None = None  # the symbol and its value, in the fair case
        walk = play.walk
        self.a = w.name_for(problem.start, "a", "z")
        self.N = w.name_for(problem.target, "N", "M")
        self.p = w.name_for(walk.p, "p", r"\pi")
        self.q, self.r, self.x = w.fresh("q", r"\bar p"), w.fresh("r", r"\rho"), w.fresh("x", "k", "j")
        self.T, self.S = w.fresh("T", r"\tau"), w.fresh("S", "Z")
        self._name_results("")
        w.abbreviations |= {self.q, self.r}
        w.terms |= {
            "a": self.a,
            "N": self.N,
            "p": self.p,
            "q": self.q,
            "r": self.r,
            "x": self.x,
            "T": self.T,
            "S": self.S,
        }
        self.formulas: dict[str, Expr] = {}  # what to box where the value itself is too long
        self.checks: list[Callable[[], None]] = []

    def _name_results(self, tag: str) -> None:
        w = self.w
        stems = {
            "win": w.fresh("P", "W").tex,
            "ruin": w.fresh("R", "Q").tex,
            "edge": w.fresh("h", "e").tex,
            "loss": w.fresh("L", "V").tex,
        }
        self.names = {name: Sym(stem + tag) for name, stem in stems.items()}
        self.names |= {
            "duration": Sym(rf"\mathrm{{E}}{tag}[{self.T.tex}]"),
            "wagered": Sym(rf"\mathrm{{E}}{tag}[{self.S.tex}]"),
        }
        self.names |= {"loss_from_stakes": self.names["loss"], "median": w.fresh("m", r"\mu")}
        self.P, self.R, self.h, self.L, self.D, self.W = (
            self.names[n] for n in ("win", "ruin", "edge", "loss", "duration", "wagered")
        )
        self.V = Sym(stems["win"])  # the chance as a function of the fortune
        w.abbreviations |= {self.P, self.R, self.D, self.W}

    def when_fair(self) -> "Setting":
        assert self.problem.fair_case
        name, value, play = self.problem.fair_case
        fair = copy(self)
        fair.play, fair.case, fair.formulas, fair.checks = play, (name, value), {}, []
        fair._name_results(r"_{\mathrm{fair}}")
        return fair

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Inside, the symbol has the value that makes the game fair."""
        if self.case:
            self.w.let(symbol(self.case[0].name), self.case[1])
        yield
        if self.case:
            self.w.let(symbol(self.case[0].name), None)

    def asks(self, *names: str) -> bool:
        return any(self.answers.get(name) is not None for name in names)

    def value(self, name: str) -> Value:
        """The solver's answer in this case."""
        value = self.problem.value_of(name)
        if getattr(value, "is_Piecewise", False):
            return value.args[0 if self.case else -1][0]
        return value

    @property
    def numeric(self) -> bool:
        return not has_symbols(self.play.start, self.play.target, *self.play.walk.steps.values())

    def calculate(self, name: str, formula: Expr, general: bool = True) -> None:
        """Work out an answer, and keep its formula with the numbers put in."""
        w = self.w
        self.formulas.setdefault(name, w.put_in(formula, EXACT, keep=[self.P, self.R, self.D, self.W]))
        w.calculate(self.names[name], formula, self.value(name), CHANCE if name in LOOKS else NUMBER, general)

    def look(self, name: str) -> Look:
        return LOOKS.get(name, NUMBER)

    def stated(self, name: Expr) -> Expr:
        """An input in a sentence: its symbol, and its value if that is something else."""
        return self.w.brief(expr(name), EXACT)
