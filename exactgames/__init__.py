"""Exact answers and checked derivations for poker ICM, gambler's ruin and mixed strategies.

The names in `__all__` are the public interface. Each is imported on first use, which keeps the command line quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from exactgames.batches import solve_all, verify_all
    from exactgames.derivation.registry import derive
    from exactgames.errors import InputError
    from exactgames.exact.values import Bounded
    from exactgames.problems.all_in import AllIn
    from exactgames.problems.chain import Chain
    from exactgames.problems.files import load
    from exactgames.problems.future_game import FutureGame
    from exactgames.problems.game import Game
    from exactgames.problems.lottery import Lottery
    from exactgames.problems.moves import Moves
    from exactgames.problems.results import solve
    from exactgames.problems.ruin import Ruin
    from exactgames.problems.tournament import Tournament
    from exactgames.verification.claims import verify
    from exactgames.verification.programs.checking import verify_program

__all__ = [
    "AllIn",
    "Bounded",
    "Chain",
    "FutureGame",
    "Game",
    "InputError",
    "Lottery",
    "Moves",
    "Ruin",
    "Tournament",
    "derive",
    "load",
    "solve",
    "solve_all",
    "verify",
    "verify_all",
    "verify_program",
]
__version__ = "1.0.0"

_HOMES = {
    "AllIn": "problems.all_in",
    "Bounded": "exact.values",
    "Chain": "problems.chain",
    "FutureGame": "problems.future_game",
    "Game": "problems.game",
    "InputError": "errors",
    "Lottery": "problems.lottery",
    "Moves": "problems.moves",
    "Ruin": "problems.ruin",
    "Tournament": "problems.tournament",
    "derive": "derivation.registry",
    "load": "problems.files",
    "solve": "problems.results",
    "solve_all": "batches",
    "verify": "verification.claims",
    "verify_program": "verification.programs.checking",
    "verify_all": "batches",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'exactgames' has no attribute {name!r}")
        return getattr(import_module(f"exactgames.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
