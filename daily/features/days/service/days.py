"""Finding a date's deal."""

from collections.abc import Collection
from datetime import date
from functools import partial

from daily.bots.registry import DAILY_VERSION, VERSIONS
from daily.deals import calendar
from daily.deals.day import Day, DayKind, Difficulty
from daily.deals.periods import dates_between
from daily.features.days.service import missing_deals
from daily.features.days.store import days, solutions
from daily.refusals import N_, NotFound, NotReady
from daily.site import Site

_KIND_SENTENCES: dict[str | None, str] = {
    DayKind.NIL: N_("This deal was chosen for a Nil worth trying."),
    DayKind.COVER: N_("This deal was chosen for your partner's Nil, which needed covering."),
    DayKind.SET: N_("This deal was chosen because the opponents could be set."),
    DayKind.BREAK_NIL: N_("This deal was chosen for an opponent's Nil that could be broken."),
    DayKind.TIGHT: N_("This deal was chosen for a tight contract, with no trick to spare."),
    DayKind.BAGS: N_("This deal was chosen for its bags: a few too many cost 100 points."),
}
_DIFFICULTY_SENTENCES: dict[str | None, str] = {
    Difficulty.GENTLE: N_("It is a gentle deal."),
    Difficulty.HARD: N_("It is a hard deal."),
}


def check_opened(site: Site, on: date) -> None:
    if on < calendar.FIRST_DATE:
        raise NotFound(N_("There is no deal before #1, which is that of 1 December 2026."))
    if not calendar.has_opened(on, site.now()):
        raise NotFound(N_("There is no deal for that date yet."))


def day_of(site: Site, on: date) -> Day:
    """The deal of a date that has opened. Raises `NotFound` or `NotReady`."""
    check_opened(site, on)
    return played_day(site, on)


def played_day(site: Site, on: date) -> Day:
    """The deal of a stored game, whose date may have opened only by a clock that was ahead."""
    if on not in site.known_days:
        if (day := days.load(site, on)) is None:
            missing_deals.ask_for(site, on)
            hurry = partial(missing_deals.ask_for, site, on, by_player=True)
            raise NotReady(N_("The cards for this date are being shuffled and chosen."), hurry)
        readiness = solutions.readiness(site, [on])[on]
        if readiness.has_par and not readiness.has_field:
            missing_deals.ask_for_fields(site, [on])
        site.known_days[on] = day
    return site.known_days[on]


def stored_days(site: Site, dates: Collection[date]) -> dict[date, Day]:
    """Those that have a deal, in at most one round trip. `played_day` then needs none for them."""
    site.known_days.update(days.load_many(site, [on for on in dates if on not in site.known_days]))
    return {on: site.known_days[on] for on in dates if on in site.known_days}


def every_date(site: Site) -> list[date]:
    """Those that may have games. The coming ones do if the clock was once ahead."""
    return dates_between(calendar.FIRST_DATE, max([calendar.newest_date(site.now()), *days.unclosed(site)]))


def bot_versions_in_use(site: Site) -> list[int]:
    """The newest first, and then those of any stored day that this release can play."""
    stored = days.bot_versions(site, every_date(site))
    return sorted({DAILY_VERSION, *stored} & VERSIONS.keys(), reverse=True)


def description(day: Day) -> list[str]:
    """What the deal was chosen for and how hard it is, to be translated. Only for someone who may study the date."""
    return list(filter(None, (_KIND_SENTENCES.get(day.kind), _DIFFICULTY_SENTENCES.get(day.difficulty))))
