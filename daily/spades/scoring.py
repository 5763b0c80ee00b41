"""Scoring a deal, and deciding a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from daily.spades.moves import BLIND, Bid, is_nil
from daily.spades.rules import STANDARD, Rules

LOSING_SCORE = -200


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's score for one deal, item by item."""

    contract: int
    """The partners' number bids added up; 0 when both bid Nil."""
    tricks: int
    """Tricks that count toward the contract: a Nil bidder's only where ``nil_tricks`` is ``count``."""
    nils: tuple[int, ...]
    """Each partner's points for Nil; 0 for one who bid a number."""
    new_bags: int
    bag_penalty: int
    """0 or negative."""
    bags: int
    """Bags carried into the next deal."""
    ten_for_200: bool = False
    """Whether the contract is one that scores 200 if it is made."""

    @property
    def made(self) -> bool:
        return self.tricks >= self.contract

    @property
    def contract_points(self) -> int:
        if not self.made:
            return -10 * self.contract
        return 200 if self.ten_for_200 else 10 * self.contract

    @property
    def points(self) -> int:
        return self.contract_points + sum(self.nils) + self.new_bags + self.bag_penalty


def score_side(bids: Sequence[Bid], tricks: Sequence[int], bags: int = 0, rules: Rules = STANDARD) -> SideScore:
    """Score the bids and tricks of two partners, or of one player, given the bags brought to the deal."""
    partners = list(zip(bids, tricks, strict=True))
    contract = sum(bid for bid in bids if isinstance(bid, int))
    counted = sum(taken for bid, taken in partners if rules.counts_tricks_of(bid))
    new_bags = sum(tricks) - min(counted, contract)
    penalties, bags = divmod(bags + new_bags, rules.bag_limit) if rules.bag_limit else (0, 0)
    nils = tuple(_nil_points(bid, taken, rules) for bid, taken in partners)
    ten_for_200 = rules.ten_for_200 and contract >= 10
    return SideScore(contract, counted, nils, new_bags, -rules.bag_penalty * penalties, bags, ten_for_200)


def _nil_points(bid: Bid, taken: int, rules: Rules) -> int:
    if not is_nil(bid):
        return 0
    stake = 2 * rules.nil_points if bid == BLIND else rules.nil_points
    return -stake if taken else stake


def margin_of(points: Sequence[int], side: int) -> int:
    return points[side] - (sum(points) - points[side]) // (len(points) - 1)


def match_winner(scores: Sequence[int], target: int) -> int | None:
    """The side that has won with these scores after a deal, or None if another deal is played."""
    over = max(scores) >= target or min(scores) <= LOSING_SCORE
    return sole_leader(scores) if over else None


def sole_leader(scores: Sequence[int]) -> int | None:
    """The side with the highest score, unless that is shared."""
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
