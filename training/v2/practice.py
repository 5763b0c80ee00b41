"""One batch of the instinct's practice: play deals, try other moves on the same cards, and note what they teach."""

import numpy as np
from numba import njit

from daily.bots.compiling import inner
from daily.bots.v2 import game as g
from daily.bots.v2 import instinct as i
from daily.bots.v2.game import GAME_SIZE
from daily.bots.v2.medium import medium_move
from daily.bots.v2.sensible import sensible_moves
from daily.bots.v2.words import Numbers, Words, address, at, blank, copy, first
from training.v2.company import COMPANY_SIZE, company_move, finish, goes_by_instinct, rate, sit_down
from training.v2.learning import Floats
from training.v2.teaching import is_worth_trying, teach

BAG_COSTS = (0.0, 4.5, 8.5)
"""The points that a bag carried to the next deal costs, by how much it is dreaded."""
CUSTOM = 0.25
"""The points by which Medium's card is favoured, so that the instinct departs from it only for a reason."""
NIL_CAUTION = 3.0
"""The points taken off a Nil, because people cover one less well than the instinct does."""
STRANGERS = 10.0
HOUSE_RULES = 18.0

_LINE_SIZE = 65 * GAME_SIZE


@inner
def _worth(ending: Words, side: int) -> float:
    ours = BAG_COSTS[ending[g.DREAD + side]] * g.bags_kept(ending, side)
    return g.margin(ending, side) - ours + BAG_COSTS[ending[g.DREAD + 1 - side]] * g.bags_kept(ending, 1 - side)


@inner
def _second_guess(game: Words, ending: Words, company: Words, weights: Words, slopes: Words, errors: Floats) -> None:
    """Play out some rivals of the move that led to ``ending``, the closest most often, and learn the differences."""
    moves, side, bidding = sensible_moves(game), game[g.TURN] & 1, game[g.TO_BID] > 0
    if moves & moves - 1 == 0:
        return
    ratings, spare, other = blank(64), blank(64), blank(GAME_SIZE)
    best, tried = rate(game, weights, moves, ratings), 0
    usual = -1 if bidding else medium_move(game)
    while moves:
        move = first(moves)
        moves &= moves - 1
        if is_worth_trying(game, ratings[best] - ratings[move]):
            if move != best:
                copy(game, other, GAME_SIZE)
                g.make_move(other, move)
                finish(other, company, weights, spare)
            result = _worth(ending if move == best else other, side)
            result += CUSTOM * (move == usual) - NIL_CAUTION * (bidding and move == 0)
            errors[move] = result - ratings[move] / i.POINT
            tried |= 1 << move
    teach(game, weights, slopes, tried, errors)


@njit(error_model="numpy")
def practise(all_weights: Numbers, all_slopes: Numbers, deals: int, seed: int) -> None:
    np.random.seed(seed)
    weights, slopes, errors = address(all_weights), address(all_slopes), np.zeros(64, np.float32)
    line, game, company, ratings = blank(_LINE_SIZE), blank(GAME_SIZE), blank(COMPANY_SIZE), blank(64)
    for _ in range(deals):
        sit_down(game, company, STRANGERS, HOUSE_RULES)
        steps = 0
        while game[g.PLAYED] < 52:
            if game[g.PLAYED] < 48 and goes_by_instinct(game, company):
                copy(game, at(line, steps * GAME_SIZE), GAME_SIZE)
                steps += 1
            g.make_move(game, company_move(game, company, weights, ratings))
        for step in range(steps):
            _second_guess(at(line, step * GAME_SIZE), game, company, weights, slopes, errors)
