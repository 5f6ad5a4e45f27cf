"""The kind `ruin`."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from exactgames.errors import InputError, located, unknown
from exactgames.exact import reals, writing
from exactgames.exact.values import Exact, Formula, Value, has_symbols, is_formula, is_whole, plain, to_formula
from exactgames.problems import readers
from exactgames.problems.base import Input, Problem, Undefined, answer
from exactgames.ruin import staking
from exactgames.ruin.moivre import TimidPlay
from exactgames.ruin.staked import StakedPlay
from exactgames.ruin.walk import Over, Play, Walk

if TYPE_CHECKING:
    from exactgames.ruin.inverse import Inverse

GAMES = {"fair": Fraction(1, 2), "european-roulette": Fraction(18, 37), "american-roulette": Fraction(18, 38)}
_chips = readers.holding.where(
    lambda x: has_symbols(x) or is_whole(x), "a whole number of chips (count in a smaller unit)"
)


class Ruin(Problem):
    """A gambler plays until the fortune reaches a target or is gone."""

    kind = "ruin"
    starts_with = ("game",)
    start: Input[Exact] = Input(_chips, "The chips at the start.", example=100)
    target: Input[Exact] = Input(_chips, "The fortune at which play stops.", example=200)
    p: Input[Exact | None] = Input(readers.probability, "The chance of winning one game; or give game.", None, "18/37")
    game: Input[str | None] = Input(readers.choice(*GAMES), "A game by name, in place of p.", None, "european-roulette")
    strategy: Input[str] = Input(readers.choice("constant", "bold"), "How the stakes are chosen.", "constant", "bold")
    solve_for: Input[str | None] = Input(readers.text, "The symbol to solve for, so that win equals chance.", None, "a")
    chance: Input[Fraction | None] = Input(
        readers.probability.where(lambda x: isinstance(x, Fraction), "a number"),
        "The chance to be met, with solve_for.",
        None,
        "1e-6",
    )

    def _validate(self) -> None:
        if (self.p is None) == (self.game is None):
            raise InputError("give either p, the chance of winning one game, or game")
        if not has_symbols(self.target - self.start) and self.target - self.start < 0:
            raise InputError(
                "start: lies beyond the target; the target is the whole fortune to be reached, not the gain"
            )
        if self.target == 0:
            raise InputError("target: must be at least 1")
        if self.strategy != "constant" and has_symbols(self.start, self.target):
            raise InputError(f"strategy: {self.strategy} needs numbers for start and target")
        if (self.solve_for is None) != (self.chance is None):
            raise InputError("solve_for and chance go together; give both")
        if self.solve_for:
            with located("solve_for"):
                self.inverse  # noqa: B018

    @cached_property
    def walk(self) -> Walk:
        p: Exact = GAMES[self.game] if self.game else self.p
        return Walk.of({1: p, -1: 1 - p})

    def play_for(self, walk: Walk, start: Exact, target: Exact) -> Play:
        if start == 0 or start == target:
            return Over(walk, start, target)
        if self.strategy == "bold":
            return StakedPlay(staking.bold(walk, int(target)), int(start))
        return TimidPlay(walk, start, target)

    @cached_property
    def play(self) -> Play:
        return self.play_for(self.walk, self.start, self.target)

    @cached_property
    def fair_case(self) -> tuple[Formula, Exact, Play] | None:
        """The symbol and value that make the game fair, and the play then, where the formulas differ for it."""
        if not isinstance(self.play, TimidPlay) or not has_symbols(self.walk.edge):
            return None
        import sympy

        from exactgames.exact.signs import possible

        name = min(self.walk.p.free_symbols, key=str)
        values = [
            value for value in sympy.solve(self.walk.edge, name) if possible([*self.domain(), sympy.Eq(name, value)])
        ]
        if not values:
            return None
        walk = Walk.of({step: to_formula(chance).subs(name, values[0]) for step, chance in self.walk.steps.items()})
        return name, values[0], self.play_for(walk, self.start, self.target)

    def _by_cases(self, quantity: Callable[[Play], Exact]) -> Exact:
        general = quantity(self.play)
        if not is_formula(general):
            return general
        import sympy

        from exactgames.exact.symbolic import tidy

        if self.fair_case is None:
            return tidy(general)
        name, value, play = self.fair_case
        return plain(sympy.Piecewise((to_formula(tidy(quantity(play))), sympy.Eq(name, value)), (tidy(general), True)))

    def domain(self) -> tuple[Formula, ...]:
        positive = [*self.walk.steps.values(), self.start, self.target - self.start]
        return (*self.assume, *(value > 0 for value in positive if has_symbols(value)))

    @cached_property
    def inverse(self) -> "Inverse":
        from exactgames.ruin.inverse import Inverse

        if self.solve_for is None:
            raise InputError("needs solve_for and chance")
        symbols = {symbol.name: symbol for formula in self.formulas for symbol in formula.free_symbols}
        if self.solve_for not in symbols:
            raise (
                unknown("symbol", self.solve_for, symbols)
                if symbols
                else InputError('write the symbol into start, as in start = "a"')
            )
        if len(symbols) > 1 or has_symbols(self.walk.p) or not 0 < self.walk.p < 1:
            raise InputError(
                f"{self.solve_for} must be the only symbol, in start or target, and p must lie between 0 and 1"
            )
        return Inverse(symbols[self.solve_for], self.start, self.target, self.walk.q / self.walk.p)

    def usual(self) -> tuple[str, ...]:
        if self.solve_for:
            return "root", "threshold"
        return (
            "win",
            "ruin",
            "edge",
            "duration",
            "wagered",
            "loss",
            "loss_from_stakes",
            *["median"] * (not self.has_formulas),
        )

    @answer("chance")
    def win(self) -> Value:
        """The chance of reaching the target."""
        return self._by_cases(lambda play: play.win())

    @answer("chance")
    def ruin(self) -> Value:
        """The chance of losing everything."""
        return self._by_cases(lambda play: play.ruin())

    @answer("chance")
    def edge(self) -> Value:
        """The house edge: the expected loss per chip staked."""
        return self.walk.edge

    @answer()
    def duration(self) -> Value:
        """The expected number of games."""
        return self._by_cases(lambda play: play.duration())

    @answer()
    def wagered(self) -> Value:
        """The expected sum of all stakes."""
        return self._by_cases(lambda play: play.wagered())

    @answer()
    def loss(self) -> Value:
        """The start less the expected final fortune."""
        return self._by_cases(lambda play: play.loss())

    @answer()
    def loss_from_stakes(self) -> Value:
        """The edge times the expected sum of all stakes."""
        return self._by_cases(lambda play: plain(play.walk.edge * play.wagered()))

    @answer("count")
    def median(self) -> Value:
        """The least n such that play has ended within n games at least half the time."""
        if self.has_formulas:
            raise Undefined("there is no formula for it; put in numbers.")
        return Fraction(self.play.quantile(Fraction(1, 2)))

    @answer()
    def root(self) -> Value:
        """The value of `solve_for` at which `win` equals `chance`."""
        solutions = self.inverse.solutions(self.chance or Fraction(0))
        if not solutions:
            raise Undefined(f"no {self.solve_for} gives that chance.")
        for other, _ in solutions[1:]:
            self.note(
                f"The chance is met again at {self.solve_for} = {writing.decimal_text(other, 8)}; root is the "
                "smallest solution."
            )
        return solutions[0][0]

    @answer("count")
    def threshold(self) -> Value:
        """The least whole number at or above `root`."""
        if (root := self.root()) is None:
            raise Undefined("there is no root.")
        return Fraction(reals.ceiling(root))
