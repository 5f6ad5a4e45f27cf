"""Problem files: TOML, JSON and JSON Lines."""

import json
import os
import sys
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

from exactgames import limits
from exactgames.errors import InputError, located, quoted
from exactgames.problems.base import Problem
from exactgames.problems.kinds import problem_from


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {quoted(key)} is given twice")
        table[key] = value
    return table


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 4000 else digits  # Python refuses longer ones; our own reader takes them


@contextmanager
def _parsing(syntax: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except RecursionError:
        raise limits.NESTING.error() from None
    except ArithmeticError:
        raise limits.INPUT_DIGITS.error() from None
    except ValueError as error:
        cause = "put a number of over 4,300 digits in quotes" if "4300 digits" in str(error) else error
        raise InputError(f"not valid {syntax}: {cause}") from None


def parse_json(text: str) -> Any:
    """Decimals keep the digits they were written with."""
    with _parsing("JSON"):
        return json.loads(
            text, parse_float=Decimal, parse_int=_integer, parse_constant=str, object_pairs_hook=_without_repeats
        )


def parse_toml(text: str) -> dict[str, Any]:
    with _parsing("TOML"):
        return tomllib.loads(text, parse_float=Decimal)


@dataclass(frozen=True)
class Source:
    """A file, or standard input if the path is `-`."""

    path: Path
    encoding: str | None = None

    def __str__(self) -> str:
        return "standard input" if str(self.path) == "-" else str(self.path)

    @property
    def suffix(self) -> str:
        return ".json" if str(self.path) == "-" else self.path.suffix.lower()

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        if str(self.path) == "-":
            yield sys.stdin.buffer
            return
        try:
            stream = self.path.open("rb")
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        with stream:
            yield stream

    def decoded(self, data: bytes) -> str:
        limits.FILE_BYTES.check(len(data))
        try:
            return data.decode(self.encoding or "utf-8-sig").removeprefix("\ufeff")
        except (UnicodeError, LookupError):
            raise InputError(
                f"is not {self.encoding or 'UTF-8'} text; name its encoding, as in --encoding cp1252"
            ) from None

    def text(self) -> str:
        with self.opened() as stream:
            return self.decoded(stream.read(limits.FILE_BYTES.most + 1))

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """The numbered lines that are not empty, one at a time."""
        with located(str(self)), self.opened() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(limits.FILE_BYTES.most + 1), b""), start=1):
                limits.FILE_BYTES.check(len(line))
                if line.strip():
                    yield number, line

    def problem(self, **defaults: Any) -> Problem:
        with located(str(self)):
            if self.suffix not in _PARSERS:
                raise InputError(f"the name must end in {', '.join(_PARSERS)}")
            return problem_from(_PARSERS[self.suffix](self.text()), **defaults)


def _only_line(text: str) -> Any:
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) != 1:
        raise InputError(f"holds {len(lines)} problems, where one is needed; give each its own file")
    return parse_json(lines[0])


_PARSERS: dict[str, Callable[[str], Any]] = {".toml": parse_toml, ".json": parse_json, ".jsonl": _only_line}


def load(path: str | os.PathLike[str], *, encoding: str | None = None, **defaults: Any) -> Any:
    """The problem in a file; for `.jsonl`, the list of them. Keywords such as `locale` fill in keys that it lacks."""
    source = Source(Path(path), encoding)
    if source.suffix != ".jsonl":
        return source.problem(**defaults)
    problems = []
    for number, line in source.lines():
        with located(f"{source}, line {number}"):
            problems.append(problem_from(parse_json(source.decoded(line)), **defaults))
    return problems
