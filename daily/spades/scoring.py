"""Scoring a deal, and deciding a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from daily.spades.moves import BLIND, Bid, is_nil

BAG_LIMIT = 10
BAG_PENALTY = 100
NIL_POINTS = 100
BLIND_NIL_POINTS = 200
LOSING_SCORE = -200


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's score for one deal, item by item."""

    contract: int
    """The partners' number bids added up; 0 when both bid Nil."""
    tricks: int
    """Tricks that count toward the contract, so none of a Nil bidder's."""
    nils: tuple[int, ...]
    """Each partner's points for Nil; 0 for one who bid a number."""
    new_bags: int
    bag_penalty: int
    """0 or negative."""
    bags: int
    """Bags carried into the next deal."""

    @property
    def made(self) -> bool:
        return self.tricks >= self.contract

    @property
    def contract_points(self) -> int:
        return 10 * self.contract if self.made else -10 * self.contract

    @property
    def points(self) -> int:
        return self.contract_points + sum(self.nils) + self.new_bags + self.bag_penalty


def score_side(bids: Sequence[Bid], tricks: Sequence[int], bags: int = 0) -> SideScore:
    """Score two partners' bids and tricks, given the bags that they brought to the deal."""
    partners = list(zip(bids, tricks, strict=True))
    contract = sum(bid for bid in bids if isinstance(bid, int))
    counted = sum(taken for bid, taken in partners if not is_nil(bid))
    new_bags = sum(tricks) - min(counted, contract)
    penalties, bags = divmod(bags + new_bags, BAG_LIMIT)
    nils = tuple(_nil_points(bid, taken) for bid, taken in partners)
    return SideScore(contract, counted, nils, new_bags, -BAG_PENALTY * penalties, bags)


def _nil_points(bid: Bid, taken: int) -> int:
    if not is_nil(bid):
        return 0
    stake = BLIND_NIL_POINTS if bid == BLIND else NIL_POINTS
    return -stake if taken else stake


def match_winner(scores: Sequence[int], target: int) -> int | None:
    """The side that has won with these scores after a deal, or None if another deal is played."""
    over = max(scores) >= target or min(scores) <= LOSING_SCORE
    return int(scores[1] > scores[0]) if over and scores[0] != scores[1] else None
