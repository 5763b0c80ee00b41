"""From a finished game to the standings, and closing a date.

Each step can be repeated without harm, so any process can complete what a crash left.
"""

import logging
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from typing import cast

from daily import clock
from daily.deals import calendar
from daily.deals.day import Day
from daily.deals.lines import line_of
from daily.deals.periods import dates_between, periods_of
from daily.features.days.service import closing
from daily.features.days.service.days import played_day
from daily.features.days.service.solutions import offer_line
from daily.features.days.values import Kind, Record
from daily.features.standings.service import matchpoints
from daily.features.standings.store import leaderboards, results, totals
from daily.features.standings.values import Result
from daily.jobs import Lane, job
from daily.site import Site
from daily.spades import NIL, Seat
from daily.storage.connection import if_there_is_room
from daily.storage.together import at_once

CHUNK = 250
"""How many players get their matchpoints in one step: few enough that no turn waits for Redis."""
CHUNKS_A_ROUND = 400

_log = logging.getLogger(__name__)


def finish_of(day: Day, record: Record) -> leaderboards.Finish:
    deal = day.replayed(record.moves)
    made = deal.taken[Seat.SOUTH] == 0 if deal.bids[Seat.SOUTH] == NIL else deal.score(0).made
    return leaderboards.Finish(deal.margin(), line_of(day.shown(deal)), made)


def result_of(record: Record, finish: leaderboards.Finish) -> Result:
    return Result(finish.score, record.kind is Kind.ASSISTED, cast(int, finish.line[0]), finish.made)


def settle(site: Site, day: Day, player: str, record: Record) -> None:
    """Carry a game that counts into the standings, the player's results and "best found"."""
    finish = finish_of(day, record)
    result = result_of(record, finish)
    enter = [partial(leaderboards.enter, site, day.date, player, finish)] if record.kind is Kind.RANKED else []
    offer = partial(offer_line, site, day, day.replayed(record.moves))
    at_once(site, *enter, offer, partial(results.add_result, site, player, day.date, result))
    closing.settled(site, day.date, player)


def unsettle(site: Site, on: date, player: str, record: Record) -> None:
    """Take a finished game out of the player's results and off the date's board."""
    closing.settled(site, on, player)
    results.remove_result(site, player, on)
    finish = finish_of(played_day(site, on), record)
    leaderboards.withdraw(site, on, player, finish, closed=site.has_closed(on))


def settle_if_pending(site: Site, on: date, player: str) -> None:
    if record := closing.pending_game(site, on, player):
        settle(site, played_day(site, on), player, record)


def settle_recent(site: Site, player: str) -> None:
    """So that no crash shows the player a broken streak."""
    pending = closing.pending_dates(site, player)
    with if_there_is_room():
        for on in pending:
            settle_if_pending(site, on, player)


def final_through(site: Site) -> date:
    """The last date whose standings, like those of every date before it, are final."""
    now, one_day = site.sure_now(), timedelta(days=1)
    on = min([calendar.newest_date(now), *closing.unclosed(site)]) - one_day
    return on if calendar.is_closed(on, now) else on - one_day


@job("tidy", Lane.UPKEEP, every=timedelta(seconds=15))
def tidy(site: Site) -> None:
    """Settle games that a crash left pending, and close the dates that are over. A big date takes several runs."""
    now = site.now()
    clock.note(site, now)
    for on in closing.unclosed(site):
        if site.has_closed(on):
            _close(site, on)
        elif calendar.has_opened(on, now):
            drain(site, on)
    if early := leaderboards.final_dates(site, calendar.unclosed_dates(now + clock.JUMP)):
        _log.error("%s was closed before its time. If the clock is right now, run `daily reopen`.", early[0])


def drain(site: Site, on: date) -> None:
    for _, player in closing.pending(site, [on]):
        settle_if_pending(site, on, player)


def freeze_through(site: Site, closed: date) -> None:
    """Freeze the results of every date up to ``closed``, for callers that cannot wait for the closing job."""
    for on in closing.unclosed(site):
        if on <= closed:
            _freeze(site, on)


def packing_steps(site: Site) -> Iterator[Callable[[], None]]:
    """The steps that pack each date whose closing is done, and each week and month of such dates."""
    dates = dates_between(calendar.FIRST_DATE, final_through(site))
    for on in leaderboards.unpacked(site, dates):
        yield from closing.packing_steps(site, on)
        yield partial(leaderboards.pack, site, on)
    ended = [period for on in dates for period in periods_of(on) if period.last == on]
    yield from (partial(totals.pack, site, period) for period in totals.unpacked(site, ended))


def _freeze(site: Site, on: date) -> bytes:
    closing.stop_counting(site, on)
    drain(site, on)
    return leaderboards.make_final(site, on)


def _close(site: Site, on: date) -> None:
    mark = _freeze(site, on)
    scorer = matchpoints.final_scorer(site, on)
    for _ in range(CHUNKS_A_ROUND):
        ids, mark = leaderboards.players_after(site, on, mark, CHUNK)
        if ids:
            matchpoints.award(site, on, scorer, ids)
        leaderboards.save_mark(site, on, mark)
        if mark == leaderboards.END:
            closing.mark_closed(site, on)
            return
