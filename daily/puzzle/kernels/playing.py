"""Single moves for Python's searches, and whole games of a simulated field against the rules of thumb."""

from collections.abc import Iterable

import numpy as np

from daily.bots import v1
from daily.bots.compiling import inner
from daily.bots.v1.machine import Numbers, lowest, size
from daily.bots.v1.position import GONE, PLAYED, POSITION_SIZE, TURN, copy_position, legal_cards, make_move, margin
from daily.bots.v1.thumb import thumb_move
from daily.puzzle.kernels import kernel
from daily.spades import Hand

# A game's record is its last position, and then:
SCORE = POSITION_SIZE
BREADTH = POSITION_SIZE + 1  # South's numbers of legal cards in the early tricks, multiplied together
SLIPS = POSITION_SIZE + 2  # how many of South's moves left the rules of thumb
RECORD_SIZE = POSITION_SIZE + 3

_EARLY_CARDS = 32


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
        move = min(max(usual + whims[0], min(usual, 1)), 13)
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
def _finish(record: Numbers, hands: Numbers, whims: Numbers) -> None:
    while record[PLAYED] < 52:
        hand = hands[record[TURN]] & ~record[GONE]
        make_move(record, thumb_move(record, hand) if record[TURN] else field_move(record, hand, whims))
    record[SCORE] = margin(record, 0)


@kernel
def play_cheaply(start: Numbers, hands: Numbers, field: Numbers, records: Numbers) -> None:
    """Fill a zeroed record for each player of the field."""
    for player in range(len(records)):
        copy_position(start, records[player])
        _finish(records[player], hands, field[player])
