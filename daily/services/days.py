"""Finding a date's deal."""

from datetime import date

from daily.puzzle import calendar
from daily.puzzle.day import Day, draw_day
from daily.services.refusals import N_, NotFound
from daily.services.site import Site
from daily.store import days


class StillChoosing(Exception):
    """The date is open, but its deal is not stored yet."""


def check_opened(site: Site, on: date) -> None:
    if not calendar.has_opened(on, site.now()):
        raise NotFound(N_("There is no deal for that date yet."))


def day_of(site: Site, on: date) -> Day:
    """The deal of a date that has opened. Raises `NotFound` or `StillChoosing`."""
    check_opened(site, on)
    if on not in site.known_days:
        site.known_days[on] = days.load(site.redis, on) or days.write_once(site.redis, draw_day(site.seed, on))
    return site.known_days[on]
