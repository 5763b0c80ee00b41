"""What any page may say of a day."""

from datetime import date

from flask import g

from daily.features.days.service.solutions import solution_of
from daily.puzzle.solution import Solution
from daily.web.current import site


def solution_on(on: date) -> Solution | None:
    """Read once in a request, so that every part of a page shows the same par and best."""
    read: dict[date, Solution | None] = g.setdefault("solutions", {})
    if on not in read:
        read[on] = solution_of(site(), on)
    return read[on]
