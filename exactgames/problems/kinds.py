"""The registry of kinds. A kind's module has the same name in `problems`, `derivation` and `verification`."""

from collections.abc import Iterable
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
    if not isinstance(name, str) or name.strip().lower() not in KINDS:
        raise unknown("kind", name, KINDS)
    module, title = KINDS[name.strip().lower()]
    kind: type[Problem] = getattr(import_module(f"exactgames.problems.{module}"), title)
    return kind


def _spelled(content: dict[Any, Any], known: Iterable[str]) -> dict[str, Any]:
    """The content, with the known keys in their own letter case."""
    spellings = {key.lower(): key for key in known}
    spelled: dict[str, Any] = {}
    for key, value in content.items():
        name = spellings.get(str(key).strip().lower(), str(key))
        if name in spelled:
            raise InputError(f"the key {quoted(name)} is given twice")
        spelled[name] = value
    return spelled


def problem_from(content: object, **defaults: Any) -> Problem:
    """The problem that a file's content describes. `defaults` fill in the keys that it lacks."""
    if isinstance(content, Problem):
        return content
    if not isinstance(content, dict):
        raise InputError(f"a problem is a table of keys such as kind, not {quoted(content)}")
    content = _spelled(content, ["kind"])
    name = content.get("kind", defaults.get("kind"))
    if name is None:
        raise InputError(f"kind is missing; add one of {', '.join(KINDS)}")
    kind = kind_named(name)
    given = {key: value for key, value in defaults.items() if value is not None} | _spelled(content, kind.inputs)
    return kind(**{key: value for key, value in given.items() if key not in ("kind", "$schema")})
