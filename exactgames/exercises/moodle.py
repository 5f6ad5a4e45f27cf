"""Moodle XML."""

from exactgames.exercises.model import Plan, Sheet

HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
FOOT = "</quiz>\n"


def questions(plan: Plan, sheet: Sheet) -> str:
    return ""
