"""The command line. Commands import what they need when they run, which keeps a numeric answer quick."""

import io
import os
import re
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from exactgames import __version__
from exactgames.cli.meter import showing_progress
from exactgames.errors import CheckError, InputError, OutsideError

_COMMANDS = {
    "icm": ("solving", "Tournament equity for stacks and payouts."),
    "all-in": ("solving", "Whether to call an all-in."),
    "fgs": ("solving", "Equity and ranges when the next hands are played as push or fold."),
    "ruin": ("solving", "Gambler's ruin: chance, duration and expected loss."),
    "game": ("solving", "Equilibria and value of a two-player game."),
    "moves": ("solving", "Whether a sequence of moves is well mixed."),
    "lottery": ("solving", "Mean, risk and certainty equivalent of a gamble."),
    "solve": ("solving", "Answer a problem file."),
    "derive": ("deriving", "Write the worked solution of a problem file."),
    "verify": ("verifying", "Check claimed figures, or test a program."),
    "cases": ("exporting", "Write test cases with their answers, as JSON Lines."),
    "play": ("playing", "Face an opponent who learns your habits."),
    "convert": ("converting", "Write a problem file as .nfg or .json."),
    "exercises": ("exercising", "Write exercise sheets with solutions, a key and Moodle questions."),
    "example": ("starting", "Print a commented starter file."),
}


def _app() -> App:
    app = App(
        name="exactgames",
        help="Exact answers and checked derivations for poker ICM, gambler's ruin and mixed strategies.",
        version=__version__,
        help_format="plaintext",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for place, (name, (module, summary)) in enumerate(_COMMANDS.items()):
        app.command(f"exactgames.cli.{module}:{name}", name=name, help=summary, sort_key=place)
    return app


def _unflagged(word: str) -> str:
    """A word such as -1=2/3 would be taken for a flag; with a true minus sign it reads as the same number."""
    return "−" + word[1:] if re.match(r"-[0-9.][^=]*=", word) else word


def run(arguments: Sequence[str]) -> int:
    """The exit code of one command."""
    try:
        with showing_progress():
            code = _app()(list(map(_unflagged, arguments)), exit_on_error=False, print_error=False)
        sys.stdout.flush()
        return int(code or 0)
    except (CycloptsError, InputError, OutsideError, CheckError) as error:
        internal = "internal error, nothing was written: " * isinstance(error, CheckError)
        print(f"exactgames: {internal}{error}", file=sys.stderr)
        return 3 if isinstance(error, OutsideError) else 70 if internal else 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would complain once more at exit
        return 141


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
