"""`verify`: the claims in a file, a batch of such problems, or a program."""

import json as json_module
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

from exactgames.cli import batching, options
from exactgames.cli.output import print_blocks, print_json
from exactgames.errors import InputError, located
from exactgames.problems.base import Problem
from exactgames.problems.files import Source, parse_json, parse_toml
from exactgames.problems.kinds import problem_from
from exactgames.storage import store
from exactgames.verification import claims as judging
from exactgames.verification.junit import Suite, suite_in
from exactgames.verification.presentation import presented
from exactgames.verification.report import Report
from exactgames.verification.verdicts import PASSING

_PROGRAM, _JUDGING, _REPORT = (
    Group(name, sort_key=place) for place, name in enumerate(("Testing a program", "Judging", "Reports"), start=1)
)


@Parameter(name="*")
@dataclass(frozen=True)
class Program:
    run: Annotated[
        str | None,
        Parameter(
            help="The command to test. It reads a JSON problem a line, and answers each with a line.", group=_PROGRAM
        ),
    ] = None
    ask: Annotated[
        list[str] | None, Parameter(help="The answers that it gives.", consume_multiple=True, group=_PROGRAM)
    ] = None
    cases: Annotated[int | None, Parameter(help="How many problems it gets.", group=_PROGRAM)] = None
    seed: Annotated[int, Parameter(help="The same seed gives the same problems.", group=_PROGRAM)] = 0
    timeout: Annotated[float, Parameter(help="The seconds it may take for one.", group=_PROGRAM)] = 5
    skip: Annotated[
        list[str] | None, Parameter(help="Families of cases to leave out.", consume_multiple=True, group=_PROGRAM)
    ] = None
    include: Annotated[
        list[str] | None, Parameter(help="Further families of cases.", consume_multiple=True, group=_PROGRAM)
    ] = None
    families: Annotated[
        bool, Parameter(help="List the families of cases for --kind.", show_default=False, group=_PROGRAM)
    ] = False
    save: Annotated[
        Path | None, Parameter(help="Write the smallest failure to a .json file, for verify to replay.", group=_PROGRAM)
    ] = None


@Parameter(name="*")
@dataclass(frozen=True)
class Strictness:
    judge: Annotated[
        Literal["printed", "tolerance"] | None,
        Parameter(
            help="Go by a claim's last digit (as for files), or by the tolerance alone (as for --run).", group=_JUDGING
        ),
    ] = None
    tolerance: Annotated[
        str | None, Parameter(help="The relative error that counts as close; by default 1e-9.", group=_JUDGING)
    ] = None
    absolute: Annotated[str | None, Parameter(help="An absolute error that counts as close.", group=_JUDGING)] = None


@dataclass
class _Reporter:
    json: bool
    suite: Suite | None
    explain: Path | None
    lang: str

    def worked(self, problem: Problem, answers: list[str]) -> None:
        """The worked solution of the first failure, if one is wanted."""
        if self.explain:
            from exactgames.derivation.registry import derive

            path, self.explain = self.explain, None
            with located("explain"):
                derive(problem.changed(ask=list(dict.fromkeys(answers))), self.lang).save(path)


def _claims_in(source: Source) -> Any:
    """A table of claims, the JSON of `solve`, or what a Nash solver printed."""
    with located(str(source)):
        text = source.text()
        if source.suffix != ".toml" and not text.lstrip().startswith("{"):
            return {"equilibria": text}
        content = parse_toml(text) if source.suffix == ".toml" else parse_json(text)
        return content.get("claims", content.get("answers", content))


def _problem(name: str, problem: Problem, report: Report, reporter: _Reporter, locale: str | None) -> int:
    if reporter.json:
        print_json(report.json())
    else:
        print_blocks(presented(report, locale or problem.settled_locale or "en"))
    if reporter.suite:
        reporter.suite.add_claims(name, report.json())
    if not report.passed:
        reporter.worked(problem, [each.answer for each in report.claims if not each.passed])
    return 0 if report.passed else 1


def _line(
    name: str, settings: dict[str, Any], reporter: _Reporter, number: int, result: dict[str, Any], text: str
) -> None:
    if reporter.suite:
        reporter.suite.add_report(name, f"line {number}", result, text)
    if reporter.explain and result.get("passed") is False:
        problem = problem_from(parse_json(text), **{key: settings[key] for key in ("locale", "kind", "payouts")})
        reporter.worked(problem, [each["answer"] for each in result["claims"] if each["verdict"] not in PASSING])


def _program(program: Program, kind: str | None, strictness: Strictness, reporter: _Reporter) -> int:
    from exactgames.verification.programs import checking, presentation

    if kind is None:
        raise InputError("say with --kind which problems the program solves, such as --kind icm")
    if not program.run:
        from exactgames.cli.exporting import print_families

        print_families(kind)
        return 0
    report = checking.verify_program(
        program.run,
        kind,
        ask=program.ask,
        cases=program.cases,
        seed=program.seed,
        skip=program.skip or (),
        include=program.include or (),
        timeout=program.timeout,
        **vars(strictness),
    )
    content = report.json()
    print_json(content) if reporter.json else print_blocks(presentation.presented(report))
    for number, case in enumerate(report.results if reporter.suite else (), start=1):
        assert reporter.suite
        place, sent = (f"{kind}.{case.family}", f"case {number}"), json_module.dumps(case.problem)
        if case.fault or case.report is None:
            reporter.suite.add(*place, "failure", [case.fault, sent])
        else:
            reporter.suite.add_report(*place, case.report.json(), sent)
    if smallest := content.get("smallest_failure"):
        if program.save:
            store(program.save, json_module.dumps(smallest, ensure_ascii=False, indent=2) + "\n")
        reporter.worked(problem_from(smallest), list(smallest["claims"]))
    return 0 if report.passed else 1


def verify(
    file: Annotated[
        Path | None,
        Parameter(
            help="A problem file with claims, a .jsonl of them, or - for standard input.", allow_leading_hyphen=True
        ),
    ] = None,
    /,
    *,
    claims: Annotated[
        Path | None,
        Parameter(
            help="Take the claims from another file: TOML, JSON, or the output of gambit-enummixed or lrsnash.",
            allow_leading_hyphen=True,
        ),
    ] = None,
    kind: options.Kind = None,
    payouts: options.Payouts = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
    jobs: batching.Jobs = None,
    scheduler: batching.Scheduler = None,
    program: Program = Program(),
    strictness: Strictness = Strictness(),
    json: Annotated[options.Json, Parameter(group=_REPORT)] = False,
    junit: Annotated[Path | None, Parameter(help="Also write JUnit XML to this file.", group=_REPORT)] = None,
    explain: Annotated[
        Path | None,
        Parameter(
            help="Write the worked solution of a failing case to a .pdf, .html, .tex or .md file.", group=_REPORT
        ),
    ] = None,
    lang: Annotated[options.Lang, Parameter(group=_REPORT)] = "en",
) -> int:
    is_program = program.run is not None or program.families
    if (file is None) != is_program or (not is_program and program != Program()):
        raise InputError('give a file with claims, or else --run "COMMAND" with --kind and the flags for a program')
    if explain:
        from exactgames.document.saving import check_name

        check_name(explain)
    with ExitStack() as stack:
        reporter = _Reporter(json, stack.enter_context(suite_in(junit)) if junit else None, explain, lang)
        if file is None:
            return _program(program, kind, strictness, reporter)
        source = batching.source_for(file, encoding, jobs, scheduler)
        if source.suffix == ".jsonl":
            if claims:
                raise InputError("--claims goes with one problem; in JSON Lines, each line has its own claims")
            settings = vars(strictness) | {"locale": locale, "kind": kind, "payouts": payouts}
            executor = stack.enter_context(batching.executor_for(jobs, scheduler))
            each = partial(_line, str(source), settings, reporter) if junit or explain else None
            return batching.verify_batch(source, settings, json=json, executor=executor, each=each)
        problem = source.problem(kind, payouts, locale=locale)
        given = _claims_in(Source(claims, encoding)) if claims else None
        with located(str(source)):
            report = judging.verify(problem, given, **vars(strictness))
        return _problem(str(source), problem, report, reporter, locale)
