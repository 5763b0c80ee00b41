"""How a move turns out on many deals that fit one seat's view."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from daily.bots import DAILY_VERSION, endings
from daily.bots.endings import Flags, Numbers
from daily.bots.registry import bot_version
from daily.spades import Move, View


class Fact(IntEnum):
    """What is noted of an ending. After the first two, each is 1 when it went the seat's way and otherwise 0."""

    MARGIN = 0
    MATCH_CHANCE = 1
    CONTRACT_MADE = 2
    NIL_MADE = 3
    PARTNERS_NIL_MADE = 4
    OPPONENTS_SET = 5
    NIL_BROKEN = 6
    BAGS_AVOIDED = 7
    OPPONENTS_BAGGED = 8


def outcomes(
    view: View, moves: Sequence[Move], deals: int, *, skip: int = 0, version: int = DAILY_VERSION
) -> dict[Move, Numbers]:
    """For each move, a row of `Fact` for each of the same sampled deals. ``skip`` passes over deals already used."""
    found = bot_version(version, view.rules).sample_endings(view, moves, deals, skip)
    seat, side, rules = view.seat, view.seat.side, view.rules

    def pays_for_bags(side: int) -> Flags:
        return (view.bags[side] + endings.new_bags(found, side, rules) >= rules.bag_limit) & (rules.bag_limit > 0)

    facts = {
        Fact.MARGIN: found[..., endings.MARGIN],
        Fact.MATCH_CHANCE: found[..., endings.MATCH_CHANCE],
        Fact.CONTRACT_MADE: endings.made_contract(found, side, rules),
        Fact.NIL_MADE: endings.made_nil(found, seat),
        Fact.PARTNERS_NIL_MADE: endings.made_nil(found, seat.partner),
        Fact.OPPONENTS_SET: ~endings.made_contract(found, 1 - side, rules),
        Fact.NIL_BROKEN: endings.failed_nil(found, seat.left) | endings.failed_nil(found, seat.partner.left),
        Fact.BAGS_AVOIDED: ~pays_for_bags(side),
        Fact.OPPONENTS_BAGGED: pays_for_bags(1 - side),
    }
    return dict(zip(moves, np.stack([facts[fact] for fact in Fact], axis=-1), strict=True))
