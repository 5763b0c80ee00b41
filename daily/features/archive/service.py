"""A month of deals, with one player's results."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from daily.features.days.service.days import day_of
from daily.features.games import store as games
from daily.features.games.store import Record
from daily.puzzle import calendar
from daily.refusals import N_, NotFound
from daily.site import Site


class State(StrEnum):
    NO_DEAL = "no-deal"
    UNPLAYED = "unplayed"
    UNFINISHED = "unfinished"
    RANKED = "ranked"
    ASSISTED = "assisted"
    PRACTICE = "practice"


@dataclass(frozen=True, slots=True)
class Entry:
    date: date
    state: State
    score: int | None = None
    """Of the player's first game, once it is finished."""


@dataclass(frozen=True)
class Month:
    entries: list[Entry]
    earlier: date | None
    later: date | None
    """A date in the month before and in the month after, if they have deals."""

    @property
    def weeks(self) -> list[list[Entry | None]]:
        """From Monday to Sunday, as the weekly rankings count them."""
        cells: list[Entry | None] = [*[None] * self.entries[0].date.weekday(), *self.entries]
        cells += [None] * (-len(cells) % 7)
        return [cells[start : start + 7] for start in range(0, len(cells), 7)]

    @property
    def deals(self) -> int:
        return sum(entry.state is not State.NO_DEAL for entry in self.entries)

    @property
    def finished(self) -> int:
        return sum(entry.score is not None for entry in self.entries)


def month_of(site: Site, player: str, within: date, today: date) -> Month:
    """The month that holds that date. A deal that has opened elsewhere waits for the player's own ``today``."""
    first, today = within.replace(day=1), max(today, calendar.FIRST_DATE)
    if not calendar.FIRST_DATE.replace(day=1) <= first <= today:
        raise NotFound(N_("There are no deals in that month."))
    dates = [first.replace(day=day + 1) for day in range(monthrange(first.year, first.month)[1])]
    now = site.now()
    opened = [on for on in dates if calendar.has_opened(on, now)]
    records = games.load_firsts(site.redis, opened, player)
    entries = [
        _played(site, on, records[on])
        if on in records
        else Entry(on, State.UNPLAYED if on in opened and on <= today else State.NO_DEAL)
        for on in dates
    ]
    return Month(
        entries,
        earlier=first - calendar.ONE_DAY if first > calendar.FIRST_DATE else None,
        later=dates[-1] + calendar.ONE_DAY if dates[-1] < today else None,
    )


def _played(site: Site, on: date, record: Record) -> Entry:
    if not record.finished:
        return Entry(on, State.UNFINISHED)
    return Entry(on, State[record.kind.name], day_of(site, on).deal.after(*record.moves).margin())
