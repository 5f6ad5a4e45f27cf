"""`verify`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from exactgames.cli import options
from exactgames.cli.output import print_blocks, print_json
from exactgames.errors import InputError, located
from exactgames.problems.files import Source, parse_line
from exactgames.problems.kinds import problem_from
from exactgames.verification import claims
from exactgames.verification.presentation import presented


def verify(
    file: options.File,
    /,
    *,
    json: options.Json = False,
    judge: Annotated[
        Literal["printed", "tolerance"] | None, Parameter(help="Go by a claim's last digit, or by the tolerance alone.")
    ] = None,
    tolerance: Annotated[
        str | None, Parameter(help="The relative error that counts as close; by default 1e-9.")
    ] = None,
    absolute: Annotated[str | None, Parameter(help="An absolute error that counts as close.")] = None,
    locale: options.Locale = None,
    encoding: options.Encoding = None,
) -> int:
    source = Source(file, encoding)
    if source.suffix != ".jsonl":
        problem = source.problem(locale=locale)
        with located(str(source)):
            report = claims.verify(problem, judge=judge, tolerance=tolerance, absolute=absolute)
        print_json(report.json()) if json else print_blocks(presented(report, locale or problem.settled_locale or "en"))
        return 0 if report.passed else 1
    codes = []
    for number, line in source.lines():
        try:
            with located(f"{source}, line {number}"):
                problem = problem_from(parse_line(line), locale=locale)
                report = claims.verify(problem, judge=judge, tolerance=tolerance, absolute=absolute)
            print_json(report.json(), one_line=True)
            codes.append(0 if report.passed else 1)
        except InputError as error:
            print_json({"error": str(error)}, one_line=True)
            codes.append(2)
    if not codes:
        raise InputError(f"{source}: there is nothing to verify")
    return max(codes)
