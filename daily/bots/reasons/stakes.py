"""What each goal brings in, in points, on the sampled endings of one move. Internal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from daily.bots import endings
from daily.bots.endings import CERTAIN, Flags, Numbers
from daily.bots.reasons.goals import Goal
from daily.spades import BLIND, Move, Seat, View

Points = NDArray[np.float64]

GOALS = (Goal.CONTRACT, Goal.NIL, Goal.COVER, Goal.SET, Goal.BREAK, Goal.BAGS, Goal.THEIR_BAGS, Goal.TRICKS)
"""The rows of `Stakes.points` and `Stakes.reached`."""

# Less than the ten that it costs in the end, since the match may be over first.
_CARRIED_BAG = 7
# A lead of this many points, in mid-match, makes a side about e times as likely to win as to lose.
_LEAD = 130
# The chance of the match that a point is taken to buy even when it is all but decided, or noise would count.
_LEAST_CHANCE = 1e-4


class Stakes(NamedTuple):
    """The last axis of each is the sampled deal."""

    margin: Numbers
    chance: Points
    """Of winning the match."""
    points: Points
    """By goal. For a deal played alone they add up to the margin."""
    reached: Flags
    """By goal: the contract made, the Nil broken, the penalty escaped, and so on."""
    tricks: Numbers
    """By seat."""


def stakes_of(view: View, move: Move, found: Numbers) -> Stakes:
    rules, seat, side = view.rules, view.seat, view.seat.side
    carried = _CARRIED_BAG if view.in_match and view.deals_left != 1 else 0

    def nil(bidder: Seat) -> Numbers:
        blind = view.bids[bidder] == BLIND or (bidder is seat and move == BLIND)
        won = endings.made_nil(found, bidder).astype(np.int64) - endings.failed_nil(found, bidder)
        return won * rules.nil_points * (2 if blind else 1)

    def contract(of: int) -> tuple[Numbers, Flags]:
        bid, made = endings.contract(found, of), endings.made_contract(found, of, rules)
        return np.where(made, np.where(rules.ten_for_200 & (bid >= 10), 200, 10 * bid), -10 * bid), made

    def bags(of: int) -> tuple[Numbers, Numbers, Flags]:
        new = endings.new_bags(found, of, rules)
        if not rules.bag_limit:
            return new, 0 * new, new < 0
        penalties, kept = np.divmod(view.bags[of] + new, rules.bag_limit)
        return new, penalties * rules.bag_penalty + carried * kept, penalties > 0

    (ours, made), (theirs, they_made) = contract(side), contract(1 - side)
    (our_bags, we_pay, penalised), (their_bags, they_pay, they_are_penalised) = bags(side), bags(1 - side)
    own, partners, opponents = nil(seat), nil(seat.partner), (nil(seat.left), nil(seat.partner.left))
    rows = (
        (ours, made),
        (own, own > 0),
        (partners, partners > 0),
        (-theirs, ~they_made),
        (-opponents[0] - opponents[1], (opponents[0] < 0) | (opponents[1] < 0)),
        (-we_pay, ~penalised),
        (they_pay, they_are_penalised),
        (our_bags - their_bags, our_bags > 0),
    )
    return Stakes(
        margin=found[:, endings.MARGIN],
        chance=found[:, endings.MATCH_CHANCE] / CERTAIN,
        points=np.array([points for points, _ in rows], np.float64),
        reached=np.array([reached for _, reached in rows]),
        tricks=found[:, endings.TAKEN : endings.TAKEN + 4].T,
    )


def gains(view: View, one: Stakes, other: Stakes) -> Points:
    """Deal by deal, what the one move is worth above the other: in a match, its better chance, as points."""
    if not view.in_match:
        return (one.margin - other.margin).astype(np.float64)
    chance = float(one.chance.mean() + other.chance.mean()) / 2
    a_point_buys = chance * (1 - chance) / _LEAD
    return (one.chance - other.chance) / (a_point_buys + _LEAST_CHANCE)
