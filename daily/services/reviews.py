"""Reviewing a finished deal, and a closed date's best line."""

import time
from functools import lru_cache, partial

from daily.bots import Level, choose
from daily.puzzle import calendar
from daily.puzzle.day import Day
from daily.puzzle.review import Review, review_deal
from daily.services.refusals import N_, NotAllowed, NotFound
from daily.services.site import Site
from daily.services.turns import bots_reply, take_turn
from daily.spades import LOOK, Deal, Move, Seat
from daily.store import reviews


def review_of(site: Site, deal: Deal, seat: Seat) -> Review:
    check_finished(deal)
    if (review := reviews.load(site.redis, deal, seat)) is None:
        review = review_deal(deal, seat, _let_others_run)
        reviews.save(site.redis, deal, seat, review)
    return review


def check_finished(deal: Deal) -> None:
    if not deal.over:
        raise NotAllowed(N_("The review opens when the deal is over."))


def before_decision(deal: Deal, seat: Seat, trick: int) -> Deal:
    """A finished deal as it stood when the seat was about to bid (trick 0) or to play to that trick."""
    check_finished(deal)
    turns = [number for number, (view, move) in enumerate(deal.history()) if view.seat == seat and move != LOOK]
    if trick not in range(len(turns)):
        raise NotFound(N_("A deal has the bidding and 13 tricks."))
    return deal.rewound(turns[trick])


def check_closed(site: Site, day: Day) -> None:
    if not calendar.is_closed(day.date, site.now()):
        raise NotAllowed(N_("The best line is kept secret until this deal has closed everywhere on Earth."))


@lru_cache(maxsize=64)
def played_out(day: Day, line: tuple[Move, ...]) -> Deal:
    """The deal in which South makes these moves against the day's bots."""
    bots = dict.fromkeys((Seat.WEST, Seat.NORTH, Seat.EAST), partial(choose, Level.DAILY, version=day.bot_version))
    deal = bots_reply(day.deal, bots)
    for move in line:
        deal = take_turn(deal, Seat.SOUTH, move, bots)
    return deal


def _let_others_run() -> None:
    # Under gevent a real sleep, however short, makes the worker look at its sockets; sleep(0) need not.
    time.sleep(0.001)
