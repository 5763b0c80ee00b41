"""What a page may say of a day. A template is never given the day itself, which holds every hand and the salt."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

from daily.features.days.service.days import kind_sentence
from daily.puzzle import calendar
from daily.puzzle.day import Day
from daily.puzzle.seal import commitment
from daily.puzzle.solution import Solution
from daily.web.current import site
from daily.web.languages import _


@dataclass(frozen=True, eq=False)
class DayLabel:
    date: date
    number: int
    commitment: str
    equal_cards: bool
    """Whether equal cards make equal games on it."""


@dataclass(frozen=True, kw_only=True)
class ParAndBest:
    """What someone who has finished a game may know of its day. The best line is not in it."""

    date: date
    score: int
    replay: bool
    par: int | None
    """None until it is known."""
    best: int
    proven: bool
    kind: str | None
    closed: bool
    closes_at: datetime


@lru_cache(maxsize=64)
def label_of(day: Day) -> DayLabel:
    return DayLabel(day.date, day.number, commitment(day), day.equal_cards is not None)


def par_and_best(day: Day, solution: Solution | None, score: int, *, replay: bool) -> ParAndBest:
    kind, best = kind_sentence(day), max(solution.best, score) if solution else score
    return ParAndBest(
        date=day.date,
        score=score,
        replay=replay,
        par=solution.par if solution else None,
        best=best,
        proven=solution is not None and solution.proven and best == solution.best,
        kind=kind and _(kind),
        closed=calendar.is_closed(day.date, site().now()),
        closes_at=calendar.closes_at(day.date),
    )
