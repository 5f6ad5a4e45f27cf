"""`derive`: find the kind's derivation, write it, and check it."""

from contextlib import nullcontext
from importlib import import_module
from typing import Any

from exactgames import limits
from exactgames.derivation import checker
from exactgames.derivation.phrases import LANGUAGES
from exactgames.derivation.steps import Derivation
from exactgames.derivation.writer import Writer
from exactgames.errors import located, unknown
from exactgames.problems import readers
from exactgames.problems.base import Problem
from exactgames.problems.kinds import KINDS, problem_from


def language_and_locale(lang: str, locale: str | None) -> tuple[str, str]:
    """`de-CH` may stand for both."""
    with located("lang"):
        lang = readers.choice(*LANGUAGES, "de-CH").read(lang, None)
    with located("locale"):
        return lang[:2], Problem.locale.reader.read(locale or lang, None)


def derive(
    problem: Problem | dict[str, Any], lang: str = "en", *, method: str | None = None, locale: str | None = None
) -> Derivation:
    """The worked solution of a problem, every step of it checked."""
    return derived(problem_from(problem), *language_and_locale(lang, locale), method)


def derived(problem: Problem, lang: str, locale: str, method: str | None, illustrated: bool = True) -> Derivation:
    subject = import_module(f"exactgames.derivation.{KINDS[problem.kind][0]}")
    if method is not None and method not in subject.METHODS:
        raise unknown("method", method, subject.METHODS)
    writer = Writer(lang, locale, problem.formulas)
    writer.illustrated = illustrated
    answers = problem.asked()
    with limits.deadline(limits.DERIVATION_SECONDS) if problem.has_formulas else nullcontext():
        subject.write(writer, problem, answers, method)
        steps = writer.steps()
        checker.check(steps)
    return Derivation(problem.title or writer.title, steps, writer.lang, writer.locale)
