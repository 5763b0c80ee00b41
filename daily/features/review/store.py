"""A cache of reviews, so that stepping through one prices it once. Losing it loses nothing."""

import hashlib
import json
from datetime import timedelta
from typing import Any, cast

from daily.coach import Decision, Review, Stake, Verdict, Why
from daily.features.review import keys
from daily.spades import Deal, Seat, parse_move, rules_to_json
from daily.storage.connection import Redis, if_there_is_room

LIFE = timedelta(hours=1)


def load(redis: Redis, deal: Deal, seat: Seat, version: int) -> Review | None:
    stored = redis.get(_key(deal, seat, version))
    if stored is None:
        return None
    return Review(tuple(_decode(*row) for row in json.loads(cast(bytes, stored))), deal.margin(seat.side))


def save(redis: Redis, deal: Deal, seat: Seat, version: int, review: Review) -> None:
    rows = [_encode(decision) for decision in review.decisions]
    with if_there_is_room():
        redis.set(_key(deal, seat, version), json.dumps(rows, separators=(",", ":")), ex=LIFE)


def _key(deal: Deal, seat: Seat, version: int) -> str:
    # The moves of a finished deal imply its hands, and players who played alike share a review.
    stakes = [deal.scores, deal.bags, deal.target, deal.deals_left, rules_to_json(deal.rules)]
    identity = json.dumps([version, seat, deal.dealer, *stakes, [str(move) for move in deal.moves]])
    return keys.review(hashlib.sha256(identity.encode()).hexdigest()[:32])


def _encode(decision: Decision) -> list[object]:
    prices = {str(move): points for move, points in decision.prices}
    better = None if decision.better is None else str(decision.better)
    why = decision.why and [decision.why.stake, decision.why.played, decision.why.better]
    return [decision.trick, str(decision.played), decision.verdict, prices, better, why]


def _decode(
    trick: int, played: str, verdict: str, prices: dict[str, int], better: str | None, why: list[Any] | None
) -> Decision:
    return Decision(
        trick=trick,
        played=parse_move(played),
        verdict=Verdict(verdict),
        prices=tuple((parse_move(move), points) for move, points in prices.items()),
        better=None if better is None else parse_move(better),
        why=None if why is None else Why(Stake(why[0]), why[1], why[2]),
    )
