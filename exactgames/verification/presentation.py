"""A report as a table for the terminal."""

from collections.abc import Mapping
from typing import Any

from exactgames.document.blocks import Paragraph, Styled, table
from exactgames.exact import writing
from exactgames.exact.values import has_symbols
from exactgames.problems.presentation import Shown, Style
from exactgames.problems.results import is_quantity
from exactgames.verification.report import Finding, Report, as_written

_ALL_SHOWN = 60  # in a longer report, only the failures are listed


def _cell(value: Any, style: Style) -> str:
    if isinstance(value, Mapping) and "strategies" in value:
        return _cell(value["strategies"], style)
    if isinstance(value, Mapping | list | tuple):
        parts = [_cell(each, style) for each in (value.values() if isinstance(value, Mapping) else value)]
        return f"({('; ' if style.locale == 'de' else ', ').join(parts)})"
    return style.brief(value)


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:40]}…{text[-12:]}"


def described(finding: Finding, locale: str = "en") -> tuple[str, str, str]:
    """The claim, the right value and the error, as text."""
    right = finding.right
    if is_quantity(right) and not has_symbols(right):
        percent = isinstance(finding.claimed, str) and "%" in finding.claimed
        digits = min(20, max(10, sum(map(str.isdigit, str(as_written(finding.claimed)))) + 2))
        right_text = writing.decimal_text(right * 100 if percent else right, digits, locale) + " %" * percent
    else:
        percent, right_text = False, _cell(right, Style(locale=locale))
    error = finding.error
    error_text = (
        "" if error is None else writing.decimal_text(error * 100 if percent else error, 2, locale) + " %" * percent
    )
    return _short(_cell(as_written(finding.claimed), Style())), _short(right_text), error_text


def presented(report: Report, locale: str = "en") -> list[Shown]:
    failed = [finding for finding in report.claims if not finding.passed]
    listed = report.claims if len(report.claims) <= _ALL_SHOWN else failed[:_ALL_SHOWN]
    rows = [
        [each.place, *described(each, locale), Styled((each.verdict,), "good" if each.passed else "bad")]
        for each in listed
    ]
    blocks: list[Shown] = (
        [table(["claim", "claimed", "right", "error", "verdict"], rows, align="lrrrl")] if rows else []
    )
    blocks += [Paragraph((f"{each.place}: {each.remark}",)) for each in listed if each.remark]
    blocks += [Paragraph((f"Likely cause ({each.answer}): {each.message}",)) for each in report.diagnosis]
    count = len(report.claims)
    if failed:
        summary = Styled(
            (f"FAILED: {len(failed)} of {count} claims." if count > 1 else "FAILED: the claim does not hold.",), "bad"
        )
    else:
        summary = Styled(
            (
                f"PASSED: {'both' if count == 2 else f'all {count}'} claims hold."
                if count > 1
                else "PASSED: the claim holds.",
            ),
            "good",
        )
    return [*blocks, Paragraph((summary,))]
