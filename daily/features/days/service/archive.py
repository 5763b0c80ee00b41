"""Past deals, by month or by kind, with one player's results."""

from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from daily.deals import calendar
from daily.deals.day import Day
from daily.deals.periods import dates_between
from daily.features.days.service.days import day_of, stored_days
from daily.features.days.service.games import check_may_study
from daily.features.days.service.stars import verdicts_of
from daily.features.days.store import games
from daily.features.days.values import Record
from daily.refusals import N_, NotFound
from daily.site import Site

PAGE_SIZE = 25
_LOOKED_AT_A_TIME = (8, 64, 512, 4096)

Counted = Callable[[list[date]], dict[date, tuple[int, bool]]]
"""Gives the score, and whether Teach helped, of the games that count. That is far less to read than the games."""


class State(StrEnum):
    NO_DEAL = "no-deal"
    UNPLAYED = "unplayed"
    UNFINISHED = "unfinished"
    RANKED = "ranked"
    ASSISTED = "assisted"
    PRACTICE = "practice"


@dataclass(frozen=True, slots=True)
class PastDeal:
    date: date
    state: State
    score: int | None = None
    """Of the player's first game, once it is finished."""
    stars: int | None = None


@dataclass(frozen=True)
class Month:
    entries: list[PastDeal]
    earlier: date | None
    later: date | None
    """A date in the month before and in the month after, if they have deals."""

    @property
    def weeks(self) -> list[list[PastDeal | None]]:
        """From Monday to Sunday, as the weekly rankings count them."""
        cells: list[PastDeal | None] = [*[None] * self.entries[0].date.weekday(), *self.entries]
        cells += [None] * (-len(cells) % 7)
        return [cells[start : start + 7] for start in range(0, len(cells), 7)]

    @property
    def deals(self) -> int:
        return sum(entry.state is not State.NO_DEAL for entry in self.entries)

    @property
    def finished(self) -> int:
        return sum(entry.score is not None for entry in self.entries)


def month_of(site: Site, player: str, within: date, today: date, counted: Counted) -> Month:
    """The month that holds that date. A deal that has opened elsewhere waits for the player's own ``today``."""
    first, today = within.replace(day=1), max(today, calendar.FIRST_DATE)
    if not calendar.FIRST_DATE.replace(day=1) <= first <= today:
        raise NotFound(N_("There are no deals in that month."))
    dates = [first.replace(day=day + 1) for day in range(monthrange(first.year, first.month)[1])]
    now = site.now()
    opened = [on for on in dates if calendar.has_opened(on, now)]
    played = _played(site, player, opened, counted)
    return Month(
        [
            played.get(on, PastDeal(on, State.UNPLAYED if on in opened and on <= today else State.NO_DEAL))
            for on in dates
        ],
        earlier=first - calendar.ONE_DAY if first > calendar.FIRST_DATE else None,
        later=dates[-1] + calendar.ONE_DAY if dates[-1] < today else None,
    )


class Found(NamedTuple):
    entry: PastDeal
    kind: str | None
    difficulty: str | None


def search(
    site: Site, player: str, kind: str | None, difficulty: str | None, page: int, counted: Counted
) -> tuple[list[Found], int]:
    """A page of those that fit, latest first, and how many pages there are."""
    fitting = _closed_deals(site, kind, difficulty)
    dates = list(fitting)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    if page > 1 and not dates:
        raise NotFound(N_("There are not that many deals of this kind."))
    played = _played(site, player, dates, counted)
    found = [
        Found(played.get(on, PastDeal(on, State.UNPLAYED)), fitting[on].kind, fitting[on].difficulty) for on in dates
    ]
    return found, max(1, -(-len(fitting) // PAGE_SIZE))


def another_like(site: Site, player: str, on: date, played: frozenset[date]) -> tuple[date | None, str | None]:
    """The latest closed deal of this one's kind that the player has not begun, and that kind.

    Those that are known to be ``played`` are not asked about.
    """
    day = day_of(site, on)
    check_may_study(site, player, on)
    alike = (other for other in _closed_deals(site, day.kind, None) if other != on and other not in played)
    for most in _LOOKED_AT_A_TIME:
        dates = list(islice(alike, most))
        if new := set(dates).difference(games.begun(site, dates, player)):
            return max(new), day.kind
    return None, day.kind


def _closed_deals(site: Site, kind: str | None, difficulty: str | None) -> dict[date, Day]:
    """The latest first. Open dates are left out, as their kind is a hint."""
    closed = dates_between(calendar.FIRST_DATE, calendar.last_closed(site.sure_now()))[::-1]
    known = stored_days(site, closed).items()
    return {on: day for on, day in known if kind in (None, day.kind) and difficulty in (None, day.difficulty)}


def _played(site: Site, player: str, dates: list[date], counted: Counted) -> dict[date, PastDeal]:
    """Those of the dates that the player has begun."""
    begun = {
        on: PastDeal(on, State.ASSISTED if helped else State.RANKED, score)
        for on, (score, helped) in counted(dates).items()
    }
    others = games.load_firsts(site, [on for on in dates if on not in begun], player)
    stored_days(site, others)
    begun |= {on: _from_game(site, on, record) for on, record in others.items()}
    known = verdicts_of(site, {on: entry.score for on, entry in begun.items() if entry.score is not None})
    return {on: replace(entry, stars=known[on].stars) if on in known else entry for on, entry in begun.items()}


def _from_game(site: Site, on: date, record: Record) -> PastDeal:
    if not record.finished:
        return PastDeal(on, State.UNFINISHED)
    return PastDeal(on, State[record.kind.name], day_of(site, on).deal.after(*record.moves).margin())
