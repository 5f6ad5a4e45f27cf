"""The registry of kinds. A kind's module has the same name in `problems`, `derivation` and `verification`."""

from importlib import import_module
from typing import Any

from exactgames.errors import InputError, quoted, unknown
from exactgames.problems.base import Problem

# kind: (module, class). Modules are imported on demand, so that a command loads only the kind it needs.
KINDS = {
    "icm": ("tournament", "Tournament"),
    "all-in": ("all_in", "AllIn"),
    "fgs": ("future_game", "FutureGame"),
    "ruin": ("ruin", "Ruin"),
    "chain": ("chain", "Chain"),
    "game": ("game", "Game"),
    "lottery": ("lottery", "Lottery"),
    "moves": ("moves", "Moves"),
}


def kind_named(name: object) -> type[Problem]:
    if not isinstance(name, str) or name.lower() not in KINDS:
        raise unknown("kind", name, KINDS)
    module, title = KINDS[name.lower()]
    kind: type[Problem] = getattr(import_module(f"exactgames.problems.{module}"), title)
    return kind


def problem_from(content: object, **defaults: Any) -> Problem:
    """The problem that a file's content describes. `defaults` fill in the keys that it lacks."""
    if isinstance(content, Problem):
        return content
    if not isinstance(content, dict):
        raise InputError(f"a problem is a table of keys such as kind, not {quoted(content)}")
    given = {key: value for key, value in defaults.items() if value is not None} | {
        str(k): v for k, v in content.items()
    }
    given.pop("$schema", None)
    if "kind" not in given:
        raise InputError(f"kind is missing; add one of {', '.join(KINDS)}")
    return kind_named(given.pop("kind"))(**given)
