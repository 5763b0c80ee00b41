"""Weeks and months, and how a player's days add up in them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Literal

from daily.deals.calendar import FIRST_DATE, ONE_DAY

Span = Literal["week", "month"]
SPANS: tuple[Span, ...] = ("week", "month")
COUNTED_DAYS: dict[Span, int] = {"week": 5, "month": 22}


def dates_between(first: date, last: date) -> list[date]:
    """The dates with a deal from ``first`` to ``last``, both included."""
    first = max(first, FIRST_DATE)
    return [first + timedelta(days) for days in range((last - first).days + 1)]


@dataclass(frozen=True)
class Period:
    """An ISO week or a calendar month."""

    span: Span
    first: date

    @classmethod
    def around(cls, span: Span, on: date) -> Period:
        return cls(span, on - timedelta(on.weekday()) if span == "week" else on.replace(day=1))

    @property
    def last(self) -> date:
        return self.next.first - ONE_DAY

    @property
    def next(self) -> Period:
        return self.around(self.span, self.first + timedelta(7 if self.span == "week" else 31))

    @property
    def previous(self) -> Period:
        return self.around(self.span, self.first - ONE_DAY)

    @cached_property
    def dates(self) -> list[date]:
        return dates_between(self.first, self.last)

    @property
    def counted_days(self) -> int:
        return COUNTED_DAYS[self.span]

    def total(self, matchpoints: Mapping[date, float]) -> float | None:
        return best_days(matchpoints, self.dates, self.counted_days)


def best_days(matchpoints: Mapping[date, float], dates: Sequence[date], count: int) -> float | None:
    """The best days added up. None without a day."""
    earned = sorted((matchpoints[on] for on in dates if on in matchpoints), reverse=True)
    return in_points(earned[:count]) if earned else None


def in_points(matchpoints: Sequence[float]) -> float:
    """Added up, at 100 points for beating everyone, to one decimal."""
    return round(100 * math.fsum(matchpoints), 1)


def periods_of(on: date) -> list[Period]:
    return [Period.around(span, on) for span in SPANS]
