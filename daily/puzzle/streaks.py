"""Runs of consecutive dates played."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime

from daily.puzzle import calendar


def run_lengths(played: Iterable[date], earlier: tuple[date, int] | None = None) -> dict[date, int]:
    """For each date played, the streak as it stood with that date. It may go on from an earlier date's."""
    lengths = dict([earlier] if earlier else [])
    for on in sorted(played):
        lengths[on] = lengths.get(on - calendar.ONE_DAY, 0) + 1
    return lengths


def current(lengths: Mapping[date, int], now: datetime) -> int:
    """The longest run that has not lapsed. Playing tomorrow's deal before today's leaves two such runs."""
    alive = (length for on, length in lengths.items() if not calendar.is_closed(on + calendar.ONE_DAY, now))
    return max(alive, default=0)


def missed(played: Collection[date], now: datetime, today: date) -> date | None:
    """A date before the player's own that would carry a run on, and can still be begun."""
    gaps = (on for on in calendar.unclosed_dates(now) if on not in played and on - calendar.ONE_DAY in played)
    return next((on for on in gaps if on < today and calendar.is_open(on, now)), None)
