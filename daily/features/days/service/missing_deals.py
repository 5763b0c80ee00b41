"""Having a deal chosen or its reference field played when somebody asks for it, so that no request does either."""

from collections.abc import Iterable
from datetime import date

from daily.deals import calendar
from daily.features.days.service import agenda, preparing
from daily.features.days.store import solutions
from daily.jobs import Lane, job
from daily.site import Site
from daily.storage import counters
from daily.storage.connection import if_there_is_room
from daily.storage.together import each

GLANCE = 5 * agenda.WORK_PER_SECOND
_RETURN_SECONDS = 30
_FIELDS_AT_A_TIME = 8
_AFTER_OTHER_UPKEEP = 20


def ask_for(site: Site, on: date, *, by_player: bool = False) -> None:
    """Queue the choosing of a date's deal, with people ahead of crawlers.

    A person is told from a crawler by a cookie, or by their page asking again at once.
    """
    if calendar.is_open(on, site.now()):
        choose_open_date.ask(site, on)
    elif by_player:
        choose_past_date.ask(site, on, rank=0 if _asked_before(site, on, "player") else 2)
    else:
        choose_past_date.ask(site, on, rank=1 if _asked_before(site, on, "anyone") else 3)


def ask_for_fields(site: Site, dates: Iterable[date]) -> None:
    """Queue reference fields for days stored without one: only the newest few, so a long record opens quickly."""
    newest = sorted(dates, reverse=True)[:_FIELDS_AT_A_TIME]
    with if_there_is_room():
        each(site, lambda on: play_field.ask(site, on, rank=_AFTER_OTHER_UPKEEP + newest.index(on)), newest)


def _asked_before(site: Site, on: date, who: str) -> bool:
    return counters.add(site, "deal", who, on.toordinal(), 1, _RETURN_SECONDS) > 1


def _choose(site: Site, on: date) -> None:
    preparing.work_on(site, on)
    # With a worker, an open date's proof is next on the agenda anyway.
    if not (site.settings.worker and calendar.is_open(on, site.now())):
        glance.ask(site, on)


choose_open_date = job("choose-open", Lane.URGENT)(_choose)
choose_past_date = job("choose-past", Lane.SLOW)(_choose)


@job("glance", Lane.UPKEEP)
def glance(site: Site, on: date) -> None:
    """A short first search for the best line. With DAILY_WORKER=off it is the only one."""
    preparing.work_on(site, on, GLANCE)


@job("reference-field", Lane.UPKEEP)
def play_field(site: Site, on: date) -> None:
    if solutions.has_deal(site, on):
        preparing.work_on(site, on)
