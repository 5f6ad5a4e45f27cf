"""The worked solution of a `game` problem."""

from typing import Any

from exactgames.derivation.game import indifference, pure, results
from exactgames.derivation.game.board import Board
from exactgames.derivation.writer import Writer
from exactgames.games.bimatrix import support
from exactgames.problems.game import Game

METHODS = ("indifference",)


def write(w: Writer, problem: Game, answers: dict[str, Any], method: str | None) -> None:
    w.problem("Equilibria of a two-player game", "Gleichgewichte eines Zweipersonenspiels")
    board = Board(w, problem)
    board.introduce()
    if "value" in answers and answers["value"] is not None:
        w.say(
            "Find the equilibria and the value of the game.", "Gesucht sind die Gleichgewichte und der Wert des Spiels."
        )
    else:
        w.say("Find the Nash equilibria.", "Gesucht sind die Nash-Gleichgewichte.")
    pure.mark(w, board)
    equilibria = problem.equilibria()
    mixed = [each for each in equilibria if any(len(support(mix)) > 1 for mix in each.strategies)]
    for each in mixed[:2]:
        indifference.derive(w, board, each)
    results.check(w, board, equilibria)
    results.conclude(w, board, equilibria, answers)
