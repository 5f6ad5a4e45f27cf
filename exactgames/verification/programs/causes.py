"""The mistakes that explain a program's failures across cases. One case alone can fit a mistake by chance."""

from collections.abc import Sequence

from exactgames.verification.diagnosis import Diagnosis
from exactgames.verification.programs.judging import Result

_ENOUGH = 2  # failures that a mistake must explain, if they are not the most


def common_causes(failures: Sequence[Result]) -> tuple[Diagnosis, ...]:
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
                causes += [cases[min(best)] for cases in alike]
                left -= best
    return tuple(causes)
