"""The figures on which an operator would set an alarm."""

from datetime import date
from itertools import count, takewhile
from typing import NamedTuple

from daily.deals import calendar
from daily.features.days.service import closing
from daily.features.standings.service.standings import field_of
from daily.jobs import Lane
from daily.ops.status import servers
from daily.site import Site
from daily.storage import queue
from daily.storage.connection import RedisError


class Gauge(NamedTuple):
    name: str
    meaning: str
    value: float | dict[str, float]
    """Or a value for each lane of the job queue."""


def measure(site: Site) -> list[Gauge]:
    try:
        figures = [*_of_days(site), *_of_jobs(site), *_of_space(site)]
    except RedisError:
        figures = []
    return [Gauge("redis_up", "1 if Redis answers.", int(bool(figures))), *figures]


def deals_ready(site: Site) -> list[date]:
    """The dates in a row that have not opened and have their deal."""
    coming = (calendar.newest_date(site.now()) + ahead * calendar.ONE_DAY for ahead in count(1))
    return list(takewhile(closing.unclosed(site).__contains__, coming))


def _of_days(site: Site) -> list[Gauge]:
    now = site.now()
    unclosed, being_played = closing.unclosed(site), calendar.unclosed_dates(now)
    ranked = sum(field_of(site, on).players for on in being_played)
    pending = len(closing.pending(site, being_played))
    overdue = sum(calendar.is_closed(on, now) for on in unclosed)
    return [
        Gauge("deals_ready", "Dates in a row that have not opened and have their deal.", len(deals_ready(site))),
        Gauge("ranked_games", "Games on the boards of the dates that have not closed.", ranked),
        Gauge("pending_games", "Finished games that have not reached the standings.", pending),
        Gauge("dates_closing", "Dates past their closing time that are not final.", overdue),
    ]


def _of_jobs(site: Site) -> list[Gauge]:
    lanes = {lane.label: queue.figures(site, lane.label) for lane in Lane}
    meanings = {
        "waiting": "Jobs in line.",
        "begun": "Jobs that are running, or about to be tried again.",
        "given_up": "Jobs given up in the last minute.",
        "oldest_seconds": "How long ago the oldest job in line was asked for.",
    }
    return [
        Gauge(f"jobs_{name}", meaning, {lane: getattr(figures, name) for lane, figures in lanes.items()})
        for name, meaning in meanings.items()
    ]


def _of_space(site: Site) -> list[Gauge]:
    if not (space := servers.space(site.redis)):
        return []
    figures = {
        "memory": ("Memory used by all primaries.", space.memory),
        "disk": ("The size of Kvrocks's data.", space.disk),
        "room": ("How much more the store can hold.", space.room),
    }
    return [
        Gauge(f"redis_{name}_bytes", meaning, value) for name, (meaning, value) in figures.items() if value is not None
    ]
