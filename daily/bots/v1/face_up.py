"""A deal with all four hands known, in the kernels' integers, and what the prover's bound needs to be told of it."""

from functools import cached_property
from typing import Self

import numpy as np

from daily.bots.hopes import hopes
from daily.bots.v1.bound import MEMO_SHAPE, STACK_SHAPE, may_beat
from daily.bots.v1.choosing import encoded_choice
from daily.bots.v1.encoding import decode_card, decode_cards, encode_hand, encode_hands, encode_move, encode_position
from daily.bots.v1.intrinsics import Numbers
from daily.bots.v1.kernels import step
from daily.bots.v1.position import BIDS as BID_FIELDS
from daily.bots.v1.position import PLAYED, TAKEN
from daily.bots.version import Level
from daily.spades import BIDS, Card, Deal, Move, Seat
from daily.spades.seats import SEATS

_CARDS_PER_MICROSECOND = 40
_PATIENCE = [40 * 3**cards for cards in range(8)] + [100_000] * 6
"""By the cards in hand: how many the bound may try. The more are left, the more a cut saves."""


class FaceUpDeal:
    __slots__ = ("_cards", "_hand", "_legal", "_position", "turn")

    def __init__(self, deal: Deal) -> None:
        self.turn: Seat | None = deal.turn
        self._cards, self._position = _Cards(deal), encode_position(deal)
        self._hand = 0 if deal.turn is None else encode_hand(deal.held(deal.turn))
        legal = encode_hand(card for card in deal.legal if isinstance(card, Card))
        # As `step` gives it.
        self._legal = deal.margin() if deal.over else legal

    @property
    def legal(self) -> tuple[Move, ...]:
        return BIDS if self._position[PLAYED] < 0 else decode_cards(self._legal if self._hand else 0)

    @property
    def bids(self) -> tuple[int, ...]:
        return tuple(self._position[BID_FIELDS : BID_FIELDS + 4].tolist())

    @property
    def taken(self) -> tuple[int, ...]:
        return tuple(self._position[TAKEN : TAKEN + 4].tolist())

    @property
    def margin(self) -> int:
        return self._legal

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.turn, twin._cards, twin._hand, twin._legal = self.turn, self._cards, self._hand, self._legal
        twin._position = self._position.copy()
        return twin

    def make(self, move: Move) -> None:
        seat, self._hand, self._legal = step(self._position, self._cards.hands, encode_move(move))
        self.turn = SEATS[seat] if self._hand else None

    def choice(self, level: Level) -> Move:
        move = encoded_choice(level, self._position, self._hand)
        return move if self._position[PLAYED] < 0 else decode_card(move)

    def may_beat(self, score: int) -> tuple[bool, int]:
        # With a forced card, the same question comes up at the next seat.
        if not self._legal & (self._legal - 1) or self._position[PLAYED] < 0:
            return True, 0
        cards, bids = self._cards, self.bids
        question = cards.questions.setdefault((bids, score), len(cards.questions))
        wanted, patience = hopes(bids, cards.bags, score), _PATIENCE[self._hand.bit_count()]
        hopeful, tried = may_beat(self._position, cards.hands, wanted, question, *cards.room, patience)
        return hopeful, 2 + tried // _CARDS_PER_MICROSECOND


class _Cards:
    """What all copies share: the hands, and the bound's memory of them."""

    def __init__(self, deal: Deal) -> None:
        self.hands, self.bags = encode_hands(deal.hands), deal.bags
        self.questions: dict[tuple[tuple[int, ...], int], int] = {}

    @cached_property
    def room(self) -> tuple[Numbers, Numbers]:
        return np.zeros(MEMO_SHAPE, np.int64), np.zeros(STACK_SHAPE, np.int64)
