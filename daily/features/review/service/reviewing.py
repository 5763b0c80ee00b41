"""Reviewing a finished deal, and a closed date's best lines. Whatever needs a search is a job."""

from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache

from daily.bots import DAILY_VERSION, Reason, explain
from daily.bots.reasons.study import LARGE
from daily.coach import Review, judge_partner, review_from, turns
from daily.deals.board import Board
from daily.deals.key_plays import KeyPlay, key_plays
from daily.deals.lines import play_line
from daily.deals.solution import Best
from daily.features.days.service.bid_proofs import searched_best
from daily.features.days.service.days import day_of
from daily.features.days.service.solutions import solution_of
from daily.features.review.service import packing
from daily.features.review.service.positions import explained, judged
from daily.jobs import Lane, job
from daily.refusals import N_, NotAllowed, NotFound, NotReady
from daily.site import Site
from daily.spades import BIDS, DISCARD, KEEP, LOOK, Deal, Move, Pass, Seat, View
from daily.table.codec import PackedDeal, pack_moves, unpack_moves

PATIENCE_SECONDS = 5

_played_line = lru_cache(maxsize=64)(play_line)


# Raise a job's number when its answer's encoding or meaning changes.
@job("review-3", Lane.PROMPT, keep=timedelta(hours=1))
def price(site: Site, deal: PackedDeal, seat: Seat, version: int) -> bytes:
    played = deal.read()
    own = judged(site, [view for view, _ in turns(played, seat)], version)
    return packing.pack_judgements(own, judge_partner(played, seat, version))


@job("reasons-5", Lane.PROMPT, keep=timedelta(hours=1))
def weigh_round(site: Site, deal: PackedDeal, trick: int, version: int) -> bytes:
    return packing.pack_reasons(explain(view, move, version=version) for view, move in rounds(deal.read())[trick])


@job("key-plays-1", Lane.PROMPT, keep=timedelta(days=1))
def find_key_plays(site: Site, on: date, moves: bytes) -> bytes:
    day = day_of(site, on)
    return packing.pack_key_plays(key_plays(day, day.deal.after(*unpack_moves(moves))))


def review_of(site: Site, deal: Deal, seat: Seat, board: Board | None = None) -> Review:
    """A deal of a match has no board. Raises `NotReady`."""
    check_finished(deal)
    shown = board.shown(deal) if board else deal
    if (packed := price.answer(site, PackedDeal.of(shown), seat, _version(board), patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("Your decisions are being weighed."))
    review = review_from(deal, seat, shown, *packing.unpack_judgements(packed))
    large = [each for each in review.partners if each.cost >= LARGE]
    found, own = explained(site, [*review.decisions, *large]), len(review.decisions)
    partners = (found[own + large.index(each)] if each in large else each for each in review.partners)
    return replace(review, decisions=tuple(found[:own]), partners=tuple(partners))


def reasons_of(site: Site, deal: Deal, trick: int, board: Board | None = None) -> list[Reason]:
    """For the moves of one of the `rounds`. Raises `NotReady`."""
    packed = weigh_round.answer(site, PackedDeal.of(deal), trick, _version(board), patience=PATIENCE_SECONDS)
    if packed is None:
        raise NotReady(N_("The bots’ reasons are being worked out."))
    return packing.unpack_reasons(packed, deal.rules)


def key_plays_of(site: Site, on: date, game: Deal) -> list[KeyPlay]:
    """Raises `NotReady`."""
    if (packed := find_key_plays.answer(site, on, pack_moves(game.moves), patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("The line’s key plays are being worked out."))
    return packing.unpack_key_plays(packed)


def is_bid_or_card(move: Move) -> bool:
    return move not in (LOOK, KEEP, DISCARD) and not isinstance(move, Pass)


def rounds(deal: Deal) -> list[list[tuple[View, Move]]]:
    """The bidding, and then each trick."""
    moves = [(view, move) for view, move in deal.history() if is_bid_or_card(move)]
    size = deal.seating.size
    return [moves[start : start + size] for start in range(0, len(moves), size)]


def check_finished(deal: Deal) -> None:
    if not deal.over:
        raise NotAllowed(N_("The review opens when the deal is over."))


def check_trick(deal: Deal, trick: int) -> None:
    if not 0 <= trick <= deal.seating.tricks:
        raise NotFound(N_("A deal has only the bidding and {count} tricks."), count=deal.seating.tricks)


def before_decision(deal: Deal, seat: Seat, trick: int) -> Deal:
    """A finished deal as it stood when the seat was about to bid (trick 0) or to play to that trick."""
    check_finished(deal)
    check_trick(deal, trick)
    own = [number for number, (view, move) in enumerate(deal.history()) if view.seat == seat and is_bid_or_card(move)]
    return deal.rewound(own[trick])


def best_game(site: Site, on: date, bid: int | None = None) -> tuple[Best, Deal]:
    """The best line of all, or the best with that bid of South's."""
    day = day_of(site, on)
    if not site.has_closed(on):
        raise NotAllowed(N_("The best line stays secret until this deal has closed everywhere on Earth."))
    if bid is not None and bid not in BIDS:
        raise NotFound(N_("A bid is Nil or a whole number from 1 to {most}."), most=BIDS[-1])
    if (solution := solution_of(site, on)) is None:
        raise NotFound(N_("Par and the best score are still being worked out."))
    best = Best(solution.best, solution.line, solution.proven) if bid is None else searched_best(site, on, bid)
    if best is None:
        raise NotReady(N_("The best line with this bid is being looked for."))
    return best, _played_line(day, best.line)


def _version(board: Board | None) -> int:
    return board.bot_version if board else DAILY_VERSION
