"""From a finished game to the standings, and closing a date.

Each step can be repeated without harm, so any process can complete what a crash left.
"""

from datetime import date, timedelta
from typing import cast

from daily.puzzle import calendar
from daily.puzzle.day import Day
from daily.puzzle.lines import line_of
from daily.services import matchpoints
from daily.services.days import day_of
from daily.services.site import Site
from daily.spades import NIL, Seat
from daily.store import days, games, players, standings
from daily.store.games import Kind, Record

CHUNK = 250
"""Players whose matchpoints are taken at a time, few enough that nobody's turn waits for it."""
CHUNKS_A_ROUND = 400


def finish_of(day: Day, record: Record) -> standings.Finish:
    deal = day.deal.after(*record.moves)
    made = deal.taken[Seat.SOUTH] == 0 if deal.bids[Seat.SOUTH] == NIL else deal.score(0).made
    return standings.Finish(deal.margin(), line_of(deal), made)


def settle(site: Site, day: Day, player: str, record: Record) -> None:
    """Carry a game that counts into the standings and the player's results."""
    finish = finish_of(day, record)
    result = players.Result(finish.score, record.kind is Kind.ASSISTED, cast(int, finish.line[0]), finish.made)
    if record.kind is Kind.RANKED:
        standings.enter(site.redis, day.date, player, finish)
    players.add_result(site.redis, player, day.date, result)
    games.settled(site.redis, day.date, player)


def unsettle(site: Site, on: date, player: str, record: Record) -> None:
    """Take a finished game out of the player's results and off the date's board."""
    games.settled(site.redis, on, player)
    players.remove_result(site.redis, player, on)
    finish = finish_of(day_of(site, on), record)
    standings.withdraw(site.redis, on, player, finish, closed=calendar.is_closed(on, site.now()))


def settle_if_pending(site: Site, on: date, player: str) -> None:
    if not games.is_pending(site.redis, on, player):
        return
    if (record := games.load_first(site.redis, on, player)) and record.counts:
        settle(site, day_of(site, on), player, record)
    else:
        games.settled(site.redis, on, player)


def settle_recent(site: Site, player: str) -> None:
    """Before reading a player's results, so that no crash shows them a broken streak."""
    for on in games.pending_dates(site.redis, calendar.unclosed_dates(site.now()), player):
        settle_if_pending(site, on, player)


def final_through(site: Site) -> date:
    """The last date whose standings, like those of every date before it, are final."""
    now, one_day = site.now(), timedelta(days=1)
    on = min([calendar.newest_date(now), *days.unclosed(site.redis)]) - one_day
    return on if calendar.is_closed(on, now) else on - one_day


def tidy(site: Site) -> None:
    """Settle what crashes have left pending, and close the dates whose time has come. A big date takes rounds."""
    now = site.now()
    for on in days.unclosed(site.redis):
        if calendar.is_closed(on, now):
            _close(site, on)
        elif calendar.has_opened(on, now):
            _drain(site, on)


def _drain(site: Site, on: date) -> None:
    for player in games.pending(site.redis, on):
        settle_if_pending(site, on, player)


def _close(site: Site, on: date) -> None:
    games.seal(site.redis, on)
    _drain(site, on)
    mark = standings.make_final(site.redis, on)
    scorer = matchpoints.final_scorer(site, on)
    for _ in range(CHUNKS_A_ROUND):
        ids, mark = standings.players_after(site.redis, on, mark, CHUNK)
        if ids:
            matchpoints.award(site, on, scorer, ids)
        standings.save_mark(site.redis, on, mark)
        if mark == standings.END:
            days.mark_closed(site.redis, on)
            return
