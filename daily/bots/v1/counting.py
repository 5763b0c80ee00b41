"""A player's count of a hand: the tricks it is worth, and how risky a Nil would be."""

import numpy as np

from daily.bots.compiling import inner
from daily.bots.v1.intrinsics import Weights
from daily.bots.v1.masks import SUIT

TRICK = 16
"""Counts are in sixteenths of a trick."""
ROUNDING = 6
"""Less than half a trick, since a set costs more than a bag."""

# Rows are the ten to the ace, and columns the suit's length from 0 to 6 or more.
_SIDE_HONOURS = (
    (0, 0, 0, 0, 0, 0, 0),
    (0, 0, 0, 2, 1, 0, 0),
    (0, 0, 3, 6, 4, 2, 1),
    (0, 3, 11, 12, 11, 8, 4),
    (0, 15, 15, 15, 15, 14, 12),
)
_SPADE_HONOURS = (
    (0, 1, 2, 3, 3, 3, 2),
    (0, 2, 3, 5, 6, 6, 5),
    (0, 4, 6, 10, 11, 10, 9),
    (0, 7, 14, 14, 14, 13, 12),
    (0, 16, 16, 16, 16, 16, 15),
)
_SIDE_LENGTHS = (15, 9, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_SPADE_LENGTHS = (-9, -5, -1, 3, 10, 22, 37, 53, 69, 85, 101, 117, 133, 149)

# Rows are a suit's lowest card, its second lowest and so on, and columns the rank. About 22 halves a Nil's chance.
_SIDE_RISKS = (
    (0, 0, 1, 2, 3, 4, 5, 7, 9, 12, 16, 24, 44),
    (0, 0, 0, 0, 0, 1, 1, 2, 3, 5, 8, 12, 20),
    (0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 7),
    (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2),
)
_SPADE_RISKS = (
    (0, 0, 0, 1, 1, 1, 2, 3, 4, 7, 12, 30, 200),
    (0, 0, 1, 1, 1, 2, 3, 4, 6, 9, 15, 34, 200),
    (0, 0, 3, 3, 4, 5, 6, 8, 10, 14, 21, 38, 200),
    (0, 0, 0, 18, 19, 20, 22, 24, 27, 31, 38, 50, 200),
)
_SIDE_SHORTNESS = (-5, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

_HELD = np.arange(SUIT + 1)[:, None] >> np.arange(13) & 1
_LENGTHS = _HELD.sum(axis=1)


def _tricks(honours: tuple[tuple[int, ...], ...], lengths: tuple[int, ...]) -> Weights:
    worth = _HELD[:, 8:] * np.array(honours).T[np.minimum(_LENGTHS, 6)]
    return np.array(worth.sum(axis=1) + np.array(lengths)[_LENGTHS], np.int16)


def _risks(risks: tuple[tuple[int, ...], ...]) -> Weights:
    places = np.clip(_HELD.cumsum(axis=1) - 1, 0, 3)
    return np.array((_HELD * np.array(risks)[places, np.arange(13)]).sum(axis=1), np.int16)


SIDE_TRICKS = _tricks(_SIDE_HONOURS, _SIDE_LENGTHS)
SPADE_TRICKS = _tricks(_SPADE_HONOURS, _SPADE_LENGTHS)
SIDE_RISK = _risks(_SIDE_RISKS) + np.array(_SIDE_SHORTNESS, np.int16)[_LENGTHS]
SPADE_RISK = _risks(_SPADE_RISKS)


@inner
def _by_suit(hand: int, side: Weights, spades: Weights) -> int:
    total = side[hand & SUIT] + side[hand >> 16 & SUIT] + side[hand >> 32 & SUIT] + spades[hand >> 48 & SUIT]
    return int(max(0, total))


@inner
def trick_count(hand: int) -> int:
    return _by_suit(hand, SIDE_TRICKS, SPADE_TRICKS)


@inner
def nil_risk(hand: int) -> int:
    return _by_suit(hand, SIDE_RISK, SPADE_RISK)
