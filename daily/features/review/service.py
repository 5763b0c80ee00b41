"""Reviewing a finished deal, and a closed date's best line."""

import time
from datetime import date, timedelta
from functools import lru_cache

from daily.bots import DAILY_VERSION, warm_up
from daily.coach.pricing import Review, review_deal
from daily.features.days.service.days import day_of
from daily.features.days.service.solutions import solution_of
from daily.features.review import store
from daily.features.review.store import WrittenDeal
from daily.jobs import Lane, job
from daily.puzzle import calendar
from daily.puzzle.board import Board
from daily.puzzle.coaching import in_real_cards
from daily.puzzle.lines import play_line
from daily.puzzle.solution import Solution
from daily.refusals import N_, NotAllowed, NotFound, NotReady
from daily.site import Site
from daily.spades import LOOK, Deal, Seat

LAST_TRICK = 13
PATIENCE_SECONDS = 5

_played_line = lru_cache(maxsize=64)(play_line)


# Raise the number when the encoding or the pricing changes.
@job("review-1", Lane.PROMPT, keep=timedelta(hours=1), warm_up=warm_up)
def price(site: Site, deal: WrittenDeal, seat: Seat, version: int) -> bytes:
    return store.pack(review_deal(deal.read(), seat, _let_others_run, version=version))


def review_of(site: Site, deal: Deal, seat: Seat, board: Board | None = None) -> Review:
    """A deal of a match has no board. Raises `NotReady`."""
    check_finished(deal)
    shown, version = (board.shown(deal), board.bot_version) if board else (deal, DAILY_VERSION)
    if (packed := price.answer(site, WrittenDeal.of(shown), seat, version, patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("Your decisions are being weighed."))
    review = store.unpack(packed)
    return in_real_cards(review, board, deal) if board else review


def check_finished(deal: Deal) -> None:
    if not deal.over:
        raise NotAllowed(N_("The review opens when the deal is over."))


def check_trick(trick: int) -> None:
    if not 0 <= trick <= LAST_TRICK:
        raise NotFound(N_("A deal has only the bidding and 13 tricks."))


def before_decision(deal: Deal, seat: Seat, trick: int) -> Deal:
    """A finished deal as it stood when the seat was about to bid (trick 0) or to play to that trick."""
    check_finished(deal)
    check_trick(trick)
    turns = [number for number, (view, move) in enumerate(deal.history()) if view.seat == seat and move != LOOK]
    return deal.rewound(turns[trick])


def best_game(site: Site, on: date) -> tuple[Solution, Deal]:
    day = day_of(site, on)
    if not calendar.is_closed(on, site.now()):
        raise NotAllowed(N_("The best line stays secret until this deal has closed everywhere on Earth."))
    if (solution := solution_of(site, on)) is None:
        raise NotFound(N_("Par and the best score are still being worked out."))
    return solution, _played_line(day, solution.line)


def _let_others_run() -> None:
    # For when Redis is full, and a web process does the job itself.
    time.sleep(0)
