"""The mistakes that explain a program's failures across cases. One case alone can fit a mistake by chance."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from exactgames.exact import reals
from exactgames.exact.values import centre
from exactgames.problems.kinds import problem_from
from exactgames.problems.results import mapped, quantity
from exactgames.verification.claims import findings
from exactgames.verification.diagnosis import Diagnosis
from exactgames.verification.mistakes import catalogue
from exactgames.verification.programs.judging import Result
from exactgames.verification.verdicts import Standard, read_claim

_COMPARED = 100  # passed cases that are held against a mistake
_ENOUGH = 2  # failures that a mistake must explain, if they are not the most
_VARIED = 5  # different right values, for which one and the same figure shows that nothing was computed


def _is_refuted(cause: Diagnosis, passes: Sequence[Result], explained: int) -> bool:
    """Whether the program passes as many cases that a wrong method would fail as the method explains.

    Trouble with floating point is exempt, since a program may guard against it in some places and not in others.
    """
    for result in passes[:_COMPARED]:
        problem = problem_from(result.problem)
        mistake = next(each for each in catalogue(problem.kind) if each.name == cause.mistake)
        if not mistake.human:
            return False
        with suppress(Exception):  # a wrong method may break down in any way, and then refutes nothing
            right = problem.value_of(cause.answer)
            holds = [
                all(each.passed for each in findings(problem, cause.answer, mapped(value, quantity), right, Standard()))
                for value in mistake.variants(problem, cause.answer)
            ]
            explained -= bool(holds) and not any(holds)
        if not explained:
            return True
    return False


def common_causes(failures: Sequence[Result], passes: Sequence[Result]) -> tuple[Diagnosis, ...]:
    """Greedily, the mistake that explains most of what is left: over half of it, or all that is left of a family.

    Mistakes that explain the very same failures cannot be told apart, and are all named.
    """
    causes: list[Diagnosis] = []
    for answer in dict.fromkeys(each.answer for result in failures for each in result.report.diagnosis):
        left = {i for i, result in enumerate(failures) if answer in dict(result.symptoms)}
        total = len(left)
        explained: dict[str, dict[int, Diagnosis]] = {}
        for i in sorted(left):
            for each in failures[i].report.diagnosis:
                if each.answer == answer:
                    explained.setdefault(each.mistake, {})[i] = each
        while explained:
            best = max((left & cases.keys() for cases in explained.values()), key=len)
            alike = [explained.pop(name) for name in list(explained) if left & explained[name].keys() == best]
            families = {failures[i].family for i in best} - {failures[i].family for i in left - best}
            if 2 * len(best) > total or (len(best) >= _ENOUGH and (families or 2 * len(best) > len(left))):
                named = [cases[min(best)] for cases in alike if not _is_refuted(cases[min(best)], passes, len(cases))]
                causes += named
                left -= best if named else set()
    return tuple(causes)


def constant_answers(results: Sequence[Result]) -> dict[str, str]:
    """The answers for which the program gives one figure throughout, as a stub does. Some mistake would fit that."""
    found = {}
    claims = [each for result in results if not result.fault for each in result.report.claims]
    for answer in dict.fromkeys(each.answer for each in claims):
        given = [each for each in claims if each.answer == answer]
        is_constant = given[0].value is not None and all(each.value == given[0].value for each in given)
        if is_constant and len({each.right for each in given if isinstance(each.right, Fraction)}) >= _VARIED:
            found[answer] = str(given[0].claimed)
    return found


def slight_error(failures: Sequence[Result]) -> str:
    """The power of ten that as a tolerance would let all failures pass, if it is as small as in single precision."""
    failed = [each for result in failures for each in result.report.claims if not each.passed]
    if not failed or any(each.error is None or not read_claim(each.claimed, "en").unit for each in failed):
        return ""
    for digits in range(15, 4, -1):
        if all(reals.compare(abs(each.error) * 10**digits, abs(centre(each.right))) <= 0 for each in failed):
            return f"1e-{digits}"
    return ""
