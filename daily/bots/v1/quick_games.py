"""Quick games of a simulated field, as in `daily.bots.field`, against bots that go by instinct alone."""

from daily.bots.compiling import inner
from daily.bots.v1.counting import nil_risk
from daily.bots.v1.instinct import rate_bids, rate_cards
from daily.bots.v1.intrinsics import Numbers, Weights, lowest, scratch, size
from daily.bots.v1.kernels import kernel, note_ending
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
)
from daily.bots.v1.rules_of_thumb import rule_of_thumb_move
from daily.bots.v1.vetoes import sensible_bids, sensible_cards

_BREADTH, _SLIPS = 10, 11
_EARLY_CARDS = 32
_THINKABLE_NIL = 36


@inner
def _player_move(position: Numbers, hand: int, whims: Numbers, record: Numbers) -> int:
    move = usual = rule_of_thumb_move(position, hand)
    if position[PLAYED] < 0:
        move = min(max(usual + whims[0], 0 if nil_risk(hand) <= _THINKABLE_NIL else 1), 13)
        record[_BREADTH] = 1
    else:
        legal, whim = legal_cards(position, hand), whims[1 + (position[PLAYED] >> 2)]
        if position[PLAYED] < _EARLY_CARDS:
            record[_BREADTH] *= size(legal)
        if whim >= 0:
            for _ in range(whim * size(legal) >> 8):
                legal &= legal - 1
            move = lowest(legal)
    record[_SLIPS] += move != usual
    return move


@inner
def _wavering_card(position: Numbers, hand: int, weights: Weights, ratings: Numbers) -> int:
    """Instinct's card or, one time in four, a close second: a search settles close calls by luck too."""
    cards = sensible_cards(position, hand)
    if size(cards) == 1:
        return lowest(cards)
    first = rate_cards(position, hand, weights, cards, ratings)
    if (position[GONE] + position[SHOWN]) * 0x5851F42D4C957F2D >> 62:
        return first
    second = rate_cards(position, hand, weights, cards ^ 1 << first, ratings)
    return second if ratings[first] - ratings[second] < 2 * POINT else first


@kernel
def play_quickly(start: Numbers, hands: Numbers, players: Numbers, weights: Weights, records: Numbers) -> None:
    """Fill a zeroed record for each player."""
    position, ratings = scratch(POSITION_SIZE), scratch(64)
    for player in range(len(records)):
        copy_position(start, position)
        while position[PLAYED] < 52:
            hand = hands[position[TURN]] & ~position[GONE]
            if position[TURN] == 0:
                move = _player_move(position, hand, players[player], records[player])
            elif position[PLAYED] < 0:
                move = rate_bids(position, hand, weights, sensible_bids(position, hand), ratings)
            else:
                move = _wavering_card(position, hand, weights, ratings)
            make_move(position, move)
        note_ending(position, 0, records[player])
