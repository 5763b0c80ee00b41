"""From the rules' objects to the kernels' integers, and back."""

from collections.abc import Iterable

import numpy as np

from daily.bots.v1.kernels import is_possible, replay, sample_endings
from daily.bots.v1.machine import Numbers
from daily.bots.v1.position import BLIND_BID, POSITION_SIZE, SCORES, TARGET, TURN
from daily.bots.v1.tables import TABLES
from daily.spades import BIDS, BLIND, DECK, Card, ImpossibleView, Move, Position, View

_BITS = {card: 16 * card.suit + card.rank - 2 for card in DECK}
_CARDS = {bit: card for card, bit in _BITS.items()}
_MOVES: dict[Move | None, int] = {**{bid: bid for bid in BIDS}, BLIND: BLIND_BID}
_MOVES.update(_BITS.items())


def encode_move(move: Move) -> int:
    return _MOVES[move]


def decode_card(bit: int) -> Card:
    return _CARDS[bit]


def encode_hand(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << _BITS[card]
    return mask


def encode_position(public: Position) -> Numbers:
    """The public part of a view or a deal. Raises `ImpossibleView`."""
    bids = [public.bids[(public.dealer + place) & 3] for place in range(1, 5 - public.bids.count(None))]
    if not all(bid == BLIND or bid in BIDS for bid in bids) or (public.plays and len(bids) < 4):
        raise ImpossibleView("the bids are not Nil or 1 to 13, made in turn before the first card")
    if not all(0 <= bags < 10 for bags in public.bags):
        raise ImpossibleView("a side has 0 to 9 bags")
    position = np.zeros(POSITION_SIZE, np.int64)
    position[SCORES : TARGET + 1] = (*public.scores, *public.bags, public.target or 0)
    moves = np.array([_MOVES[move] for move in (*bids, *public.plays)], np.int64)
    if not replay(position, int(public.dealer) & 3, moves):
        raise ImpossibleView("a card was played twice, or by a seat that had shown it had none of that suit")
    return position


def encode_view(view: View) -> tuple[Numbers, int]:
    """The position and hand of a seat that has a move to make. Raises `ImpossibleView`."""
    position, hand = encode_position(view), encode_hand(view.hand or ())
    if position[TURN] != int(view.seat) or view.over:
        raise ImpossibleView("it is not this seat's turn")
    if not (view.bidding if view.hand is None else is_possible(position, hand)):
        raise ImpossibleView("no deal fits this hand and these plays")
    return position, hand


def sampled_margins(view: View, deals: int) -> dict[Move, Numbers]:
    """For each legal bid or card, the side's margin on each of the same ``deals`` deals drawn to fit the view."""
    if view.hand is None:
        raise ImpossibleView("moves are priced only once the hand has been seen")
    position, hand = encode_view(view)
    legal = view.legal
    margins = np.zeros((len(legal), deals), np.int64)
    moves = np.array([_MOVES[move] for move in legal], np.int64)
    sample_endings(position, hand, TABLES, moves, margins, np.zeros_like(margins))
    return dict(zip(legal, margins, strict=True))
