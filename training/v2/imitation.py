"""One batch of the instinct's first lessons, which are version 1's ratings.

Played-out results are so noisy that learning as much from them alone takes far longer.
"""

import numpy as np
from numba import njit

from daily.bots.compiling import inner
from daily.bots.v1 import instinct as elder
from daily.bots.v1 import position as p
from daily.bots.v1 import vetoes
from daily.bots.v1.intrinsics import Weights
from daily.bots.v1.network import POINT as ELDER_POINT
from daily.bots.v2 import game as g
from daily.bots.v2.game import GAME_SIZE
from daily.bots.v2.instinct import POINT
from daily.bots.v2.lanes import closed_up, opened_out
from daily.bots.v2.sensible import sensible_moves
from daily.bots.v2.words import Numbers, Words, address, blank, first
from training.v2.company import COMPANY_SIZE, company_move, rate, sit_down
from training.v2.teaching import is_worth_trying, teach


@inner
def _mirrored(card: int) -> int:
    """A standard card's number in the other version."""
    return 60 - card


@inner
def _hand(game: Words, live: int) -> int:
    cards, hand = game[g.HANDS + game[g.TURN]], 0
    while cards:
        hand |= 1 << _mirrored(opened_out(first(cards), live))
        cards &= cards - 1
    return hand


@njit(error_model="numpy")
def imitate(all_weights: Numbers, all_slopes: Numbers, teacher: Weights, deals: int, seed: int) -> None:
    np.random.seed(seed)
    weights, slopes, errors = address(all_weights), address(all_slopes), np.zeros(64, np.float32)
    game, company, ratings = blank(GAME_SIZE), blank(COMPANY_SIZE), blank(64)
    position, opinions = np.zeros(p.POSITION_SIZE, np.int64), np.zeros(64, np.int64)
    for _ in range(deals):
        sit_down(game, company, 15.0, 0.0)
        live, position[p.TARGET] = game[g.DECK], 500 * (game[g.DREAD] + game[g.DREAD + 1] > 1)
        position[p.BAGS], position[p.BAGS + 1] = game[g.BAGS], game[g.BAGS + 1]
        p.begin(position, game[g.DEALER])
        while game[g.PLAYED] < 48:
            hand, bidding, ours = _hand(game, live), game[g.TO_BID] > 0, sensible_moves(game)
            if ours & ours - 1:
                theirs = vetoes.sensible_bids(position, hand) if bidding else vetoes.sensible_cards(position, hand)
                if bidding:
                    elder.rate_bids(position, hand, teacher, theirs, opinions)
                else:
                    elder.rate_cards(position, hand, teacher, theirs, opinions)
                best, tried = rate(game, weights, ours, ratings), 0
                while theirs:
                    other = first(theirs)
                    theirs &= theirs - 1
                    move = other if bidding else g.standing_for(game, closed_up(_mirrored(other), live))
                    if ours >> move & 1 and is_worth_trying(game, ratings[best] - ratings[move]):
                        errors[move] = opinions[other] / ELDER_POINT - ratings[move] / POINT
                        tried |= 1 << move
                teach(game, weights, slopes, tried, errors)
            move = company_move(game, company, weights, ratings)
            g.make_move(game, move)
            if not bidding:
                card = opened_out(move, live)
                live, move = live ^ 1 << card, _mirrored(card)
            p.make_move(position, move)
