"""Having a deal chosen because somebody has asked for it, so that no request computes one."""

from datetime import date

from daily.features.days.service import agenda, preparing
from daily.jobs import Lane, job
from daily.puzzle import calendar
from daily.site import Site
from daily.storage import counters

GLANCE = 5 * agenda.WORK_PER_SECOND
_RETURN_SECONDS = 30


def ask_for(site: Site, on: date, *, by_player: bool = False) -> None:
    """People go first. Unlike a crawler, their page asks again at once, and most of them bring a cookie."""
    if calendar.is_open(on, site.now()):
        choose_open_date.ask(site, on)
    elif by_player:
        choose_past_date.ask(site, on, rank=0 if _asked_before(site, on, "player") else 2)
    else:
        choose_past_date.ask(site, on, rank=1 if _asked_before(site, on, "anyone") else 3)


def _asked_before(site: Site, on: date, who: str) -> bool:
    return counters.add(site.redis, "deal", who, on.toordinal(), 1, _RETURN_SECONDS) > 1


def _choose(site: Site, on: date) -> None:
    preparing.prepare_day(site, on)
    # With a worker, an open date's proof is next on the agenda anyway.
    if not (site.settings.worker and calendar.is_open(on, site.now())):
        glance.ask(site, on)


choose_open_date = job("choose-open", Lane.URGENT)(_choose)
choose_past_date = job("choose-past", Lane.SLOW)(_choose)


@job("glance", Lane.UPKEEP)
def glance(site: Site, on: date) -> None:
    """A first look for the best line, which is all that a site with no worker gets."""
    preparing.search(site, preparing.prepare_day(site, on), GLANCE)
