"""Every stated limit, in one place. `docs/limits.md` is generated from this module, with its headings."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from exactgames.errors import LimitError


class Limit(NamedTuple):
    most: int
    what: str

    def error(self, size: float | Fraction | None = None, remedy: str = "") -> LimitError:
        found = "" if size is None else f", and this has {int(size):,}" if size < 1e15 else ", and this has far more"
        return LimitError(f"the limit is {self.most:,} {self.what}{found}" + (f"; {remedy}" if remedy else ""))

    def check(self, size: float | Fraction, remedy: str = "") -> None:
        if size > self.most:
            raise self.error(size, remedy)


# Numbers, formulas and files
FILE_BYTES = Limit(100_000_000, "bytes in a problem file, or in one line of JSON Lines")
NESTING = Limit(50, "nested brackets in a formula or file")
INPUT_DIGITS = Limit(10_000, "digits in a number of a problem, its exponent written out")
CLAIM_DIGITS = Limit(5_000_000, "digits in a claimed number")
FORMULA_PARTS = Limit(20_000, "numbers, names and signs in a formula")
SYMBOLIC_DEGREE = Limit(10_000, "as the exponent of a symbol or an irrational number, or as the degree of a root")
RADICAND_DIGITS = Limit(2_000, "digits under a root (in a 2 × 2 × 2 equilibrium, about 6 times those of a payoff)")
POWER_DIGITS = Limit(1_000_000, "digits of a power when numbers are put into a formula, such as a utility")
POLYNOMIAL_TERMS = Limit(30_000, "terms of a formula when it is multiplied out")
SYMBOLIC_SECONDS = Limit(8, "seconds for one computation in symbols")
DERIVATION_SECONDS = Limit(20, "seconds for writing and checking a derivation in symbols")
DIAGNOSIS_SECONDS = Limit(2, "seconds in the search for the mistake behind failed claims (it then stops)")

# Results
DIGITS = Limit(10_000, "significant digits of a decimal")
EXPONENT_DIGITS = Limit(17, "digits in the exponent of a decimal")
WRITTEN_DIGITS = Limit(100_000, "digits of a power that is written out (a longer one stays a formula)")

# Tournaments
FIELD_PLAYERS = Limit(20_000, "players in a field with bounded equities")
FIELD_WORK = Limit(150_000_000_000, "steps for bounded equities (about players times paid places times nodes)")
FIELD_CHANCES = Limit(1_000_000, "players times places in a table of bounded finishing chances")
FIELD_RATIO = Limit(200, "digits in the ratio of all chips to the smallest stack, for bounded equities")
FIELD_RANGE = Limit(290, "digits in the ratio of the largest prize to a bounded equity")
WEITZMAN_PLAYERS = Limit(11, "players in the Malmuth-Weitzman model")
ROBERTS_PLAYERS = Limit(6, "players in the Roberts model")
WALK_STATES = Limit(2_500, "states of the random walk (one player's stack, and the other stacks in any order)")
PLAYERS = Limit(100_000, "players or paid places in a tournament")
FINISH_PLAYERS = Limit(500, "players for the table of all places")
DUEL_PLAYERS = Limit(50, "players for the bubble factors of all pairs")
DUEL_MODEL_PLAYERS = Limit(7, "players for the bubble factors under a model other than Harville's")
SYMBOLIC_PLAYERS = Limit(8, "players whose stacks hold symbols")
SYMBOLIC_PRIZES = Limit(12, "players where the prizes hold symbols")

# Gambler's ruin
RUIN_STATES = Limit(20_000, "fortunes that a staking rule can reach")
MARTINGALE_STATES = Limit(10_000, "pairs of a fortune and a losing streak that the martingale can reach")
RUIN_STEP = Limit(1_000, "stakes won or lost in one game")
UNLIMITED_SPAN = Limit(12, "stakes from the largest loss to the largest win, where an answer needs complex roots")
CUT_FORTUNES = Limit(2_000, "fortunes at which the stake is cut, against an unlimited opponent")
RUN_FORTUNES = Limit(400, "fortunes at which the stake is cut or a run at the full stake begins, for a distant target")
SYMBOLIC_GAMES = Limit(200, "games for the chance of ending within them, where the chances are symbols")
RUIN_SYMBOLIC_STATES = Limit(300, "fortunes that a staking rule can reach, where the chances hold symbols")
BOLD_FORTUNES = Limit(20_000, "fortunes on the path of bold play for an exact answer (more get a bound)")
OPTIMAL_TARGET = Limit(2_500, "chips as the target for optimal stakes")
COMPARED_BANKROLLS = Limit(40, "bankrolls in a comparison of strategies")
INVERSE_DEGREE = Limit(40, "as the multiple of the unknown in a start or target")
ROOT_DEGREE = Limit(100, "as the degree of an exact solution for p (a higher one gets a proven bound)")
SCANNED_FORTUNES = Limit(300, "starts or targets that are tried one by one for a threshold")
EXACT_GAMES = Limit(60_000, "games for an exact chance of ending within them (more get a bound)")
GAMES_DIGITS = Limit(100, "digits in a number of games for the distribution of the duration")
SERIES_WORK = Limit(3_000_000, "terms times bits in the cosine series for the duration")
STEPPED_WORK = Limit(1_000_000_000, "transitions times games, where a distribution is computed game by game")

# Absorbing chains
CHAIN_STATES = Limit(20_000, "states in a chain")
CHAIN_WORK = Limit(1_000_000, "transitions rewritten while the states of a chain are eliminated")
FUNDAMENTAL_STATES = Limit(500, "states that do not absorb, for the fundamental matrix")

# Games
PIVOT_WORK = Limit(1_000_000_000, "operations on machine words in exact pivoting, where doubles cannot find the basis")
VERTEX_DIGITS = Limit(100_000, "digits in the exact solution of a linear program (about strategies used times digits)")
PATH_WORK = Limit(5_000_000_000, "entries rewritten on Lemke-Howson paths (100,000 steps of a 200 × 200 game)")
DOMINANCE_WORK = Limit(3_000_000, "entries in all linear programs that seek one player's dominating mixtures")
CORRELATED_STRATEGIES = Limit(30, "strategies of a player for the best correlated equilibrium")
GAME_VERTICES = Limit(1_000_000, "estimated best-reply vertices for all equilibria (19 × 19 undominated strategies)")
GAME_VERTICES_UNASKED = Limit(120_000, "estimated best-reply vertices for all equilibria by default (16 × 16)")
GAME_WORK = Limit(80_000_000, "steps in the search for all equilibria")
GAME_WORK_UNASKED = Limit(10_000_000, "steps in the search for all equilibria by default")
NASH_SUBSET_WORK = Limit(10_000_000, "steps in the search for maximal Nash subsets")
GAME_CELLS = Limit(1_000_000, "cells in a game")
LISTED_CHANCES = Limit(2_000_000, "chances in the list of a game's pure equilibria")
SYMBOLIC_CELLS = Limit(16, "cells in a game with symbols")

# Sequences of moves
MOVES = Limit(20_000, "moves in a sequence")
DIFFERENT_MOVES = Limit(100, "different moves in a sequence")
RUNS_MOVES = Limit(6_000, "moves for the runs test, where three or more different ones occur")
FISHER_WORK = Limit(8_000_000, "steps through the tables of Fisher's test (long numbers count several times)")

# Lotteries
LOTTERY_OUTCOMES = Limit(100_000, "outcomes of a lottery")
UTILITY_OUTCOMES = Limit(1_000, "outcomes of all options together, where there is a utility")

# Programs under test
CASES = Limit(1_000_000, "test cases")
PROGRAM_OUTPUT = Limit(10_000_000, "bytes that a program under test may print for one problem")
PROGRAM_START = Limit(5, "seconds that a program's first case may take beyond the timeout, for starting up")
PROGRAM_TIMEOUT = Limit(86_400, "seconds as the timeout for one case")
PROGRAM_HANGS = Limit(10, "unanswered cases, after which the test of a program stops")
PROGRAM_WAITING = Limit(15, "seconds lost to unanswered cases, after which the test of a program stops")
SHRINKING_SECONDS = Limit(10, "seconds for shrinking a program's failure")

# Batches
JOBS = Limit(256, "processes for --jobs")

# Future Game Simulation
FUTURE_PLAYERS = Limit(9, "players in a look-ahead")
FUTURE_DEPTH = Limit(4, "hands in a look-ahead")
FUTURE_DIGITS = Limit(15, "digits of a stack in a look-ahead, counted in the largest unit that makes all chips whole")
FUTURE_WORK = Limit(80_000, "pairs of players, summed over the positions of a look-ahead")
FUTURE_EXACT = Limit(1_200_000, "final positions times 2^players for an exact look-ahead (more get a bound)")

# Exercises
EXERCISES = Limit(200, "exercises on a sheet")
VARIANTS = Limit(2_000, "variants of a sheet")


@contextmanager
def deadline(limit: Limit = SYMBOLIC_SECONDS, remedy: str = "put in numbers for some symbols") -> Iterator[None]:
    """Refuse once the block has run for `limit` seconds: SymPy's running time cannot be told beforehand.

    A timer raises inside the running thread. Unlike an alarm signal, that works on Windows and off the main thread.
    """

    class Overdue(BaseException):
        """No `except Exception` inside SymPy swallows it, and no deadline inside this one takes it for its own."""

    thread, lock, ended = ctypes.c_ulong(threading.get_ident()), threading.Lock(), threading.Event()

    def interrupt() -> None:
        """Again and again, since Python drops an exception that arrives in a finaliser."""
        seconds: float = limit.most
        while not ended.wait(seconds):
            with lock:
                if not ended.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overdue))
            seconds = 0.5

    threading.Thread(target=interrupt, daemon=True).start()
    try:
        try:
            yield
        finally:
            with lock:
                ended.set()
    except Overdue:
        ended.set()
        raise limit.error(remedy=remedy) from None
