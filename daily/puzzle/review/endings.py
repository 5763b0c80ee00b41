"""How a move turns out on many deals that fit one seat's view."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np

from daily import bots
from daily.bots import v1
from daily.bots.compiling import cached_kernel
from daily.bots.v1.instinct import finish_by_instinct
from daily.bots.v1.machine import Numbers, Tables, scratch
from daily.bots.v1.outlook import chance_of_winning
from daily.bots.v1.position import (
    BIDS,
    NEEDS,
    POSITION_SIZE,
    TURN,
    bags_held,
    copy_position,
    make_move,
    margin,
    on_nil,
)
from daily.bots.v1.sampling import WALK_SIZE, begin_walk, shuffle
from daily.spades import DECK, Deal, Move, View

_STRIDE = 150  # exchanges of cards offered between one sampled deal and the next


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


@cached_kernel(Path(bots.__file__).parent, Path(__file__).parent)
def _note_endings(position: Numbers, hand: int, tables: Tables, moves: Numbers, skip: int, notes: Numbers) -> None:
    """Fill ``notes[move, deal, fact]``, in the order of `Fact`."""
    walk, ending, ratings = scratch(WALK_SIZE), scratch(POSITION_SIZE), scratch(64)
    seat = position[TURN]
    side, left, right = seat & 1, (seat + 1) & 3, (seat + 3) & 3
    begin_walk(walk, position, hand, tables)
    shuffle(walk, position, tables, _STRIDE * skip)
    for deal in range(notes.shape[1]):
        shuffle(walk, position, tables, _STRIDE)
        for row in range(len(moves)):
            copy_position(position, ending)
            make_move(ending, moves[row])
            finish_by_instinct(ending, walk, tables, ratings)
            their_nils = (ending[BIDS + left] == 0) + (ending[BIDS + right] == 0)
            notes[row, deal, 0] = margin(ending, side)
            notes[row, deal, 1] = chance_of_winning(ending, side, tables)
            notes[row, deal, 2] = ending[NEEDS + side] <= 0
            notes[row, deal, 3] = on_nil(ending, seat)
            notes[row, deal, 4] = on_nil(ending, seat + 2)
            notes[row, deal, 5] = ending[NEEDS + 1 - side] > 0
            notes[row, deal, 6] = their_nils > on_nil(ending, left) + on_nil(ending, right)
            notes[row, deal, 7] = bags_held(ending, side) < 10
            notes[row, deal, 8] = bags_held(ending, 1 - side) >= 10


def endings(view: View, moves: Sequence[Move], deals: int, *, skip: int = 0) -> dict[Move, Numbers]:
    """For each move, a row of `Fact` for each of the same sampled deals. ``skip`` passes over deals already used."""
    position, hand = v1.encode_view(view)
    notes = np.zeros((len(moves), deals, len(Fact)), np.int64)
    _note_endings(position, hand, v1.TABLES, np.array([v1.encode_move(move) for move in moves], np.int64), skip, notes)
    return dict(zip(moves, notes, strict=True))


def warm_up() -> None:
    """Compile the kernel, or load it from the cache, so that no review waits for that."""
    endings(Deal.start([DECK[seat::4] for seat in range(4)], dealer=3).view(), [1], 1)
