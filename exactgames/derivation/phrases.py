"""Sentences in two languages. Each is written out in both where it is used, so that neither is a translation by rule.

In a template, `{name}` is an argument, `{n|chip|chips}` a number with its noun, `{n?is|are}` a word that agrees
with a number, and `$...$` our own notation. Arguments are never read as templates.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from exactgames.document.blocks import Notation, Text, text
from exactgames.document.expressions import Expr, Num, Stated, equals

LANGUAGES = ("en", "de")
_PART = re.compile(r"\$(?P<tex>[^$]+)\$|\{(?P<name>\w+)(?:(?P<mark>[|?])(?P<one>[^|}]*)\|(?P<many>[^}]*))?\}")


def given(value: Fraction | int, style: Any = "fraction") -> Stated:
    """A number that the derivation takes over as it is, such as an input."""
    return Stated(Num(Fraction(value), style), Num(Fraction(value)))


def filled(template: str, arguments: Mapping[str, Any], locale: str) -> Text:
    if locale == "de-CH":
        template = template.replace("ß", "ss")
    parts: list[Any] = []
    position = 0
    for match in _PART.finditer(template):
        parts.append(template[position : match.start()])
        position = match.end()
        if match["tex"]:
            parts.append(Notation(match["tex"]))
            continue
        value = arguments[match["name"]]
        value = given(value) if isinstance(value, int | Fraction) else value
        word = match["one" if isinstance(value, Expr) and equals(value, 1) else "many"]
        parts += {None: [value], "|": [value, f"\u00a0{word}"], "?": [word]}[match["mark"]]
    return tuple(part for part in text(parts, template[position:]) if part != "")
