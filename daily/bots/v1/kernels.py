"""The kernels that both Python and other compiled code may call."""

from typing import cast

import numpy as np

from daily.bots.compiling import inner, kernel
from daily.bots.v1.instinct import finish_by_instinct
from daily.bots.v1.machine import Numbers, Tables, lowest, scratch, size
from daily.bots.v1.manners import natural_card
from daily.bots.v1.outlook import chance_of_winning
from daily.bots.v1.position import (
    GONE,
    PLAYED,
    POSITION_SIZE,
    TURN,
    VOIDS,
    begin,
    copy_position,
    make_move,
    margin,
)
from daily.bots.v1.sampling import WALK_SIZE, begin_walk, deal_somehow, shuffle
from daily.bots.v1.search import candidates, race
from daily.bots.v1.thumb import thumb_move

DAILY_EFFORT = cast(int, np.int64(1))
"""Not a plain 1, for which Numba would compile the whole search again in a compiled caller."""
BY_INSTINCT = -1
"""In place of a move to sample: whichever instinct would make."""


@kernel
def replay(position: Numbers, dealer: int, moves: Numbers) -> bool:
    """Begin a deal and make these moves. False if a card is played twice, or in a suit that its seat had denied."""
    begin(position, dealer)
    for move in moves:
        denied = position[VOIDS] >> (4 * position[TURN] + (move >> 4)) | position[GONE] >> move
        if position[PLAYED] >= 0 and denied & 1:
            return False
        make_move(position, move)
    return True


@kernel
def is_possible(position: Numbers, hand: int) -> bool:
    """Whether the seat to move could hold this hand. The other kernels take that for granted."""
    return not hand & position[GONE] and deal_somehow(scratch(WALK_SIZE), position, hand)


@kernel
def medium_move(position: Numbers, hand: int) -> int:
    """The bid or card of the rules of thumb."""
    return thumb_move(position, hand)


@kernel
def searched_move(position: Numbers, hand: int, tables: Tables, effort: int) -> int:
    """A searching bot's whole decision. With `TABLES` and `DAILY_EFFORT` it is the daily bot's."""
    moves = candidates(position, hand)
    move = race(position, hand, tables, moves, effort) if size(moves) > 1 else lowest(moves)
    return move if position[PLAYED] < 0 else natural_card(position, hand, move)


@inner
def play_out(position: Numbers, hands: Numbers) -> None:
    """Finish the deal in place, bids included, by the rules of thumb. Cards already played may be left in ``hands``."""
    while position[PLAYED] < 52:
        make_move(position, thumb_move(position, hands[position[TURN]] & ~position[GONE]))


@kernel
def sample_endings(
    position: Numbers, hand: int, tables: Tables, moves: Numbers, margins: Numbers, chances: Numbers
) -> None:
    """Fill ``margins[move, deal]`` and the ``chances`` of a match, trying every move on the same sampled deals."""
    walk, ending, ratings = scratch(WALK_SIZE), scratch(POSITION_SIZE), scratch(64)
    begin_walk(walk, position, hand, tables)
    for deal in range(margins.shape[1]):
        # Long strides, so that the deals can be taken as independent.
        shuffle(walk, position, tables, 150)
        for row in range(len(moves)):
            copy_position(position, ending)
            if moves[row] != BY_INSTINCT:
                make_move(ending, moves[row])
            finish_by_instinct(ending, walk, tables, ratings)
            margins[row, deal] = margin(ending, position[TURN] & 1)
            chances[row, deal] = chance_of_winning(ending, position[TURN] & 1, tables)
