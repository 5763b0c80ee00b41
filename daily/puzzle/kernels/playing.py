"""Single moves for Python's searches, and quick games of a simulated field."""

from collections.abc import Iterable

import numpy as np

from daily.bots import v1
from daily.bots.compiling import inner
from daily.bots.v1.counting import nil_risk
from daily.bots.v1.instinct import rate_bids, rate_cards
from daily.bots.v1.machine import Numbers, Tables, lowest, scratch, size
from daily.bots.v1.manners import sensible_bids, sensible_cards
from daily.bots.v1.network import POINT
from daily.bots.v1.position import (
    GONE,
    PLAYED,
    POSITION_SIZE,
    SHOWN,
    TURN,
    copy_position,
    legal_cards,
    make_move,
    margin,
)
from daily.bots.v1.thumb import thumb_move
from daily.puzzle.kernels import kernel
from daily.spades import Hand

# A game's record is its last position, and then:
SCORE = POSITION_SIZE
BREADTH = POSITION_SIZE + 1  # South's numbers of legal cards in the early tricks, multiplied together
SLIPS = POSITION_SIZE + 2  # how many of South's moves left the rules of thumb
RECORD_SIZE = POSITION_SIZE + 3

_EARLY_CARDS = 32
_THINKABLE_NIL = 36


def encode_hands(hands: Iterable[Hand]) -> Numbers:
    return np.array([v1.encode_hand(hand) for hand in hands], np.int64)


def bot_move(position: Numbers, hand: int) -> int:
    return v1.searched_move(position, hand, v1.TABLES, v1.DAILY_EFFORT)


@kernel
def step(position: Numbers, hands: Numbers, move: int) -> tuple[int, int, int]:
    """Make the move in place. Gives the next seat, its hand, and its legal cards, or South's margin at the end."""
    make_move(position, move)
    hand = hands[position[TURN]] & ~position[GONE]
    return position[TURN], hand, legal_cards(position, hand) if hand else margin(position, 0)


@kernel
def field_move(record: Numbers, hand: int, whims: Numbers) -> int:
    """A simulated player's move. ``whims`` holds a change to the bid, then for each trick -1 or a random number."""
    move = usual = thumb_move(record, hand)
    if record[PLAYED] < 0:
        move = min(max(usual + whims[0], 0 if nil_risk(hand) <= _THINKABLE_NIL else 1), 13)
        record[BREADTH] = 1
    else:
        legal, whim = legal_cards(record, hand), whims[1 + (record[PLAYED] >> 2)]
        if record[PLAYED] < _EARLY_CARDS:
            record[BREADTH] *= size(legal)
        if whim >= 0:
            for _ in range(whim * size(legal) >> 8):
                legal &= legal - 1
            move = lowest(legal)
    record[SLIPS] += move != usual
    return move


@inner
def _wavering_card(position: Numbers, hand: int, tables: Tables, ratings: Numbers) -> int:
    """Instinct's card or, one time in four, a close second: a search settles close calls by luck too."""
    cards = sensible_cards(position, hand)
    if size(cards) == 1:
        return lowest(cards)
    first = rate_cards(position, hand, tables, cards, ratings)
    if (position[GONE] + position[SHOWN]) * 0x5851F42D4C957F2D >> 62:
        return first
    second = rate_cards(position, hand, tables, cards ^ 1 << first, ratings)
    return second if ratings[first] - ratings[second] < 2 * POINT else first


@kernel
def play_cheaply(start: Numbers, hands: Numbers, field: Numbers, tables: Tables, records: Numbers) -> None:
    """Fill a zeroed record for each player of the field, against bots that go by instinct instead of searching."""
    ratings = scratch(64)
    for player in range(len(records)):
        record = records[player]
        copy_position(start, record)
        while record[PLAYED] < 52:
            hand = hands[record[TURN]] & ~record[GONE]
            if record[TURN] == 0:
                move = field_move(record, hand, field[player])
            elif record[PLAYED] < 0:
                move = rate_bids(record, hand, tables, sensible_bids(record, hand), ratings)
            else:
                move = _wavering_card(record, hand, tables, ratings)
            make_move(record, move)
        record[SCORE] = margin(record, 0)
