"""`convert`."""

import json
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from exactgames import storage
from exactgames.cli import options
from exactgames.errors import InputError, located
from exactgames.exact import writing
from exactgames.exact.values import is_formula
from exactgames.problems.base import Problem
from exactgames.problems.files import Source
from exactgames.problems.game import Game


def _json(given: Any, indent: str = "") -> str:
    """A row of a matrix takes one line. Decimals keep their digits, by which claims are judged."""
    deeper = indent + "  "
    if isinstance(given, dict):
        entries = (f"\n{deeper}{_json(str(key))}: {_json(value, deeper)}" for key, value in given.items())
        return f"{{{','.join(entries)}\n{indent}}}"
    if isinstance(given, list):
        if any(isinstance(each, list | dict) for each in given):
            return "[" + ",".join(f"\n{deeper}{_json(each, deeper)}" for each in given) + f"\n{indent}]"
        return f"[{', '.join(map(_json, given))}]"
    if isinstance(given, Decimal) and given.is_finite():
        return str(given)
    if type(given) in (Fraction, int) or is_formula(given):
        text = writing.exact_text(given)
        return text if text.lstrip("-").isdecimal() and len(text) < 16 else json.dumps(text, ensure_ascii=False)
    return json.dumps(given, ensure_ascii=False, default=str)


def _as_json(problem: Problem, outcomes: bool) -> str:
    if outcomes:
        raise InputError("--outcomes is for .nfg files; leave it out")
    return _json({"kind": problem.kind, **problem.given}).encode(errors="replace").decode() + "\n"


def _as_nfg(problem: Problem, outcomes: bool) -> str:
    if not isinstance(problem, Game):
        raise InputError(f"an .nfg file holds a game, and this is of the kind {problem.kind}; write a .json file")
    return problem.nfg(outcomes)


_WRITERS = {".nfg": _as_nfg, ".json": _as_json}


def write(problem: Problem, output: Path, outcomes: bool = False) -> None:
    with located(str(output)):
        if output.suffix.lower() not in _WRITERS:
            raise InputError(f"the name must end in {' or '.join(_WRITERS)}")
        text = _WRITERS[output.suffix.lower()](problem, outcomes)
    storage.store(output, text)


def convert(
    file: options.File,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"], help="The .nfg or .json file to write.")],
    outcomes: Annotated[
        bool, Parameter(help="Write numbered outcomes instead of a flat list of payoffs.", show_default=False)
    ] = False,
    locale: options.Locale = None,
    kind: options.Kind = None,
    payouts: options.Payouts = None,
    encoding: options.Encoding = None,
) -> None:
    problem = Source(file, encoding).problem(kind, payouts, locale=locale)
    write(problem, output, outcomes)
    for note in problem.notes:
        print(note, file=sys.stderr)
