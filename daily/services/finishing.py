"""From a finished game to the standings, and closing a date.

Each step can be repeated without harm, so any process can complete what a crash left.
"""

from datetime import date

from daily.puzzle import calendar
from daily.puzzle.day import Day
from daily.services.days import day_of
from daily.services.site import Site
from daily.spades import NIL, Seat
from daily.store import days, games, players, standings
from daily.store.games import Kind, Record


def settle(site: Site, day: Day, player: str, record: Record) -> None:
    """Carry a game that counts into the standings and the player's results."""
    deal = day.deal.after(*record.moves)
    bid = int(deal.bids[Seat.SOUTH] or NIL)
    made = deal.taken[Seat.SOUTH] == 0 if bid == NIL else deal.score(0).made
    if record.kind is Kind.RANKED:
        standings.enter(site.redis, day.date, player, deal.margin())
    players.add_result(
        site.redis, player, day.date, players.Result(deal.margin(), record.kind is Kind.ASSISTED, bid, made)
    )
    games.settled(site.redis, day.date, player)


def settle_if_pending(site: Site, on: date, player: str) -> None:
    if not games.is_pending(site.redis, on, player):
        return
    if (record := games.load_first(site.redis, on, player)) and record.counts:
        settle(site, day_of(site, on), player, record)
    else:
        games.settled(site.redis, on, player)


def tidy(site: Site) -> None:
    """Settle what crashes have left pending, and close the dates whose time has come."""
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
    days.mark_closed(site.redis, on)
