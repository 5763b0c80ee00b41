"""Whether to bid Blind Nil: only when it wins more imagined matches than looking does."""

import hashlib
from functools import cache

import numpy as np

from daily.bots.endings import COLUMNS, MATCH_CHANCE
from daily.bots.v1.encoding import encode_hand
from daily.bots.v1.intrinsics import Numbers
from daily.bots.v1.kernels import BY_INSTINCT, sample_endings
from daily.bots.v1.position import BLIND_BID
from daily.bots.v1.weights import WEIGHTS
from daily.spades import DECK, View, is_nil

_HANDS = 240
_WITHIN_REACH = 150
_DESPERATE = -100


def blind_nil_pays(view: View, position: Numbers) -> bool:
    ours, theirs = view.scores[view.seat.side], view.scores[1 - view.seat.side]
    if view.target is None or is_nil(view.bids[view.seat.partner]):
        return False
    # With no cards to pass it fails four times in five, so it can be best only when the match is about to be lost.
    if theirs < view.target - _WITHIN_REACH and ours > _DESPERATE:
        return False
    moves = np.array([BLIND_BID, BY_INSTINCT], np.int64)
    found = np.zeros((_HANDS, 2, 2, COLUMNS), np.int64)
    for number, hand in enumerate(_any_hands()):
        sample_endings(position, hand, WEIGHTS, moves, 0, found[number])
    blind, looking = found[..., MATCH_CHANCE].sum(axis=(0, 2))
    # A player who looks can still gamble on a bolder bid than instinct's, so the blind bid must be clearly better.
    return bool(4 * blind > 5 * looking)


@cache
def _any_hands() -> list[int]:
    """The same evenly drawn hands on every machine."""
    orders = (
        sorted(DECK, key=lambda card: hashlib.sha256(f"{number} {card}".encode()).digest())
        for number in range(_HANDS // 4)
    )
    return [encode_hand(order[seat::4]) for order in orders for seat in range(4)]
