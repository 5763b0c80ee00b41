"""A finished deal and its review, as the job queue carries them."""

import json
from typing import Any, NamedTuple, Self

from daily.coach.pricing import Decision, Review, Stake, Verdict, Why
from daily.spades import Card, Deal, codes, parse_move, rules_from_json, rules_to_json


class WrittenDeal(NamedTuple):
    """It names no player, so those who played alike share a review."""

    hands: list[list[str]]
    dealer: int
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    target: int | None
    deals_left: int | None
    blind_nil: bool
    rules: dict[str, Any]
    moves: list[str]

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(
            hands=list(map(codes, deal.hands)),
            dealer=deal.dealer,
            scores=deal.scores,
            bags=deal.bags,
            target=deal.target,
            deals_left=deal.deals_left,
            blind_nil=deal.blind_nil,
            rules=rules_to_json(deal.rules),
            moves=list(map(str, deal.moves)),
        )

    def read(self) -> Deal:
        start = Deal.start(
            [map(Card, hand) for hand in self.hands],
            self.dealer,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
            deals_left=self.deals_left,
            blind_nil=self.blind_nil,
            rules=rules_from_json(self.rules),
        )
        return start.after(*map(parse_move, self.moves))


def pack(review: Review) -> bytes:
    return json.dumps([review.score, *map(_encode, review.decisions)], separators=(",", ":")).encode()


def unpack(packed: bytes) -> Review:
    score, *rows = json.loads(packed)
    return Review(tuple(_decode(*row) for row in rows), score)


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
