"""Players, stacks and prizes from a spreadsheet."""

import re
from typing import Any

from exactgames.errors import InputError, located, quoted
from exactgames.exact import numerals
from exactgames.problems.spreadsheets import Row, is_numeral

_COLUMNS = {
    "names": r"(player|spieler|nick|screen|user|vor)? ?names?|players?|spieler(in|innen| in)?|teilnehmer|nick",
    "stacks": r"(chip|player|spieler)? ?stacks? ?(size|größe|grösse)?|chips?( ?(count|stand|zahl|anzahl))?|jetons?",
    "payouts": r"pay ?outs?|prizes?( ?money)?|preis(e|geld|gelder)?|auszahlung(en)?|gewinne?",
    "places": r"places?|platz|plätze|rank|rang|pos(ition)?|finish",
}
_TOTAL = re.compile(r"(grand )?totals?|sum|summe|gesamt(summe|ergebnis)?|insgesamt|Σ", re.I)


def _columns(row: Row) -> dict[str, int]:
    """The known headings in a row. A unit after one, as in `Prize ($)` or `Preisgeld in €`, does not matter."""
    found: dict[str, int] = {}
    for i, cell in enumerate(row.cells):
        heading = re.sub(r"[(\[].*|\b(in )?(usd|eur|euro|chf|gbp|bb)\b|\bin\b\W*$", "", cell.lower())
        heading = " ".join(re.findall(r"[^\W\d_]+", heading))
        for key, pattern in _COLUMNS.items():
            if re.fullmatch(pattern, heading):
                if key in found and key != "places":
                    raise InputError(
                        f"line {row.line}: both {quoted(row.cells[found[key]])} and {quoted(cell)} could be the "
                        f"{key}; rename one"
                    )
                found[key] = i
    return found


def _header(rows: list[Row], key: str) -> int | None:
    """The last row that names the column before the numbers begin; an earlier one is a title."""
    named = [i for i, row in enumerate(rows[:50]) if key in _columns(row) and not any(map(is_numeral, row.cells))]
    return next((i for i in named if i + 1 not in named), None)


def has_header(rows: list[Row]) -> bool:
    return _header(rows, "stacks") is not None


def _unnamed(rows: list[Row], key: str) -> tuple[dict[str, int], list[Row]]:
    """Without known headings, there must be one column of numbers, and at most one of names."""
    first = next((i for i, row in enumerate(rows) if any(map(is_numeral, row.cells))), len(rows))
    body = rows[first:]
    if len(body) == 1 and len(body[0].cells) > 1 and all(map(is_numeral, body[0].cells)):
        return {key: 0}, [Row(body[0].line, [cell], False) for cell in body[0].cells]
    numeric = [i for i, cell in enumerate(body[0].cells) if is_numeral(cell)] if body else []
    if len(numeric) != 1 or len(body[0].cells) > 2:
        raise InputError(f"cannot tell which column holds the {key}; add a header such as player,stack,payout")
    if first > 1 and rows[first - 1].filled == rows[first - 2].filled == 2:
        raise InputError(f"line {rows[first - 1].line}: {quoted(rows[first - 1].cell(numeric[0]))} is not a number")
    return {key: numeric[0]} | ({"names": 1 - numeric[0]} if len(body[0].cells) == 2 else {}), body


def _is_total(row: Row, above: list[Row], columns: dict[str, int], key: str) -> bool:
    """A row that is called a total, or that has no name and holds the sum of the rows above."""
    labelled = any(_TOTAL.fullmatch(cell.strip(": ")) for cell in row.cells)
    if not labelled and (row.cell(columns.get("names")) or "names" not in columns or len(above) < 2):
        return False
    for locale in ("en", "de"):
        *parts, whole = (numerals.read_numeral(each.cell(columns[key]) or "0", locale) for each in (*above, row))
        if whole and all(parts) and sum(part.value for part in parts if part) == whole.value:
            return True
    if labelled and is_numeral(row.cell(columns[key])) and key == "stacks":
        raise InputError(
            f"line {row.line}: the total is not the sum of the stacks above; correct it, or rename the player"
        )
    return labelled


def _table(rows: list[Row], key: str) -> tuple[dict[str, int], list[Row]]:
    top = _header(rows, key)
    columns, body = _unnamed(rows, key) if top is None else (_columns(rows[top]), rows[top + 1 :])
    width = max(columns.values()) + 1 if top is None else len(rows[top].cells)
    while (
        len(body) > 1
        and body[-1].filled == 1
        and not any(map(is_numeral, body[-1].cells))
        and (body[-1].after_gap or _is_total(body[-2], body[:-2], columns, key))
    ):
        body = body[:-1]  # a footnote
    if len(body) > 1 and _is_total(body[-1], body[:-1], columns, key):
        body = body[:-1]
    for row in body:
        if any(map(is_numeral, row.cells[width:])):
            raise InputError(
                f"line {row.line}: has more cells than the header; put a number with a comma in quotes, or separate "
                "by semicolons"
            )
        if any(_TOTAL.fullmatch(cell.strip(": ")) for cell in row.cells):
            raise InputError(f"line {row.line}: a total stands among the players; delete the row, or rename the player")
    return columns, body


def _numbers(rows: list[Row], column: int, noun: str) -> list[str]:
    """The cells down to the last one that is filled."""
    last = max((i for i, row in enumerate(rows) if row.cell(column).strip("-–—")), default=-1)
    for row in rows[: last + 1]:
        with located(f"line {row.line}"):
            if not is_numeral(row.cell(column)):
                raise InputError(
                    f"the {noun} {quoted(row.cell(column))} is not a number"
                    if row.cell(column)
                    else f"the {noun} is missing; write 0 for none"
                )
    return [row.cell(column) for row in rows[: last + 1]]


def payouts(rows: list[Row]) -> Any:
    """A file of prizes alone, with or without a column of places."""
    columns, body = _table(rows, "payouts")
    amounts = _numbers(body, columns["payouts"], "prize")
    if "places" not in columns:
        return amounts
    return [f"{row.cell(columns['places'])}={amount}" for row, amount in zip(body, amounts)]


def problem(rows: list[Row]) -> dict[str, Any]:
    columns, body = _table(rows, "stacks")
    content: dict[str, Any] = {"kind": "icm", "stacks": _numbers(body, columns["stacks"], "stack")}
    if "names" in columns:
        seated, rest = body[: len(content["stacks"])], body[len(content["stacks"]) :]
        for row in (row for row in rest if row.cell(columns["names"])):
            raise InputError(
                f"line {row.line}: {quoted(row.cell(columns['names']))} has no stack; write 0 for a player who is out"
            )
        content["names"] = [row.cell(columns["names"]) or str(i) for i, row in enumerate(seated, start=1)]
    if "payouts" in columns and (amounts := _numbers(body, columns["payouts"], "prize")):
        content["payouts"] = amounts
    return content
