"""Options for multiple choice."""

from random import Random

from exactgames.exercises.model import Option, Part, Plan
from exactgames.problems.base import Problem


def options(problem: Problem, part: Part, random: Random, plan: Plan) -> tuple[Option, ...]:
    return part.options
