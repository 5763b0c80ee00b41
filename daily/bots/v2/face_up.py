"""A deal under the standard rules with all four hands known, in the kernels' words."""

from functools import cached_property
from typing import Self

import numpy as np

from daily.bots.hopes import hopes
from daily.bots.v2.bound import MEMO_SIZE, may_beat
from daily.bots.v2.encoding import WEIGHTS, encoding
from daily.bots.v2.game import BIDS as BID_FIELDS
from daily.bots.v2.game import TAKEN, TO_BID
from daily.bots.v2.kernels import PRICES, decide, step
from daily.bots.v2.words import Numbers
from daily.bots.version import Level
from daily.spades import BIDS, STANDARD, Deal, Move, Seat
from daily.spades.seats import SEATS

_ENCODING = encoding(STANDARD)
_CARDS_PER_MICROSECOND = 30
_PATIENCE = [40 * 3**cards for cards in range(8)] + [100_000] * 6
"""By the cards in hand: how many the bound may try. The more are left, the more a cut saves."""


class FaceUpDeal:
    __slots__ = ("_hand", "_legal", "_memory", "_record", "turn")

    def __init__(self, deal: Deal) -> None:
        self._memory, self._record = _Memory(deal.bags), _ENCODING.deal(deal)
        self._step(-1)

    def _step(self, move: int) -> None:
        seat, self._hand, self._legal = step(self._record, move)
        self.turn: Seat | None = SEATS[seat] if self._hand else None

    @property
    def legal(self) -> tuple[Move, ...]:
        return BIDS if self._record[TO_BID] else _ENCODING.hand(self._legal if self._hand else 0)

    @property
    def bids(self) -> tuple[int, ...]:
        return tuple(self._record[BID_FIELDS : BID_FIELDS + 4].tolist())

    @property
    def taken(self) -> tuple[int, ...]:
        return tuple(self._record[TAKEN : TAKEN + 4].tolist())

    @property
    def margin(self) -> int:
        return int(self._legal)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.turn, twin._memory, twin._hand, twin._legal = self.turn, self._memory, self._hand, self._legal
        twin._record = self._record.copy()
        return twin

    def make(self, move: Move) -> None:
        self._step(_ENCODING.number(move))

    def choice(self, level: Level) -> Move:
        return _ENCODING.move(self._record, decide(self._record, WEIGHTS, PRICES[level]))

    def may_beat(self, score: int) -> tuple[bool, int]:
        # With a forced card, the same question comes up at the next seat.
        if not self._legal & (self._legal - 1) or not self._hand or self._record[TO_BID]:
            return True, 0
        memory, bids = self._memory, self.bids
        question = memory.questions.setdefault((bids, score), len(memory.questions))
        patience = _PATIENCE[self._hand.bit_count()]
        hopeful, tried = may_beat(self._record, hopes(bids, memory.bags, score), question, memory.memo, patience)
        return hopeful, 2 + tried // _CARDS_PER_MICROSECOND


class _Memory:
    """What the bound has found out about a deal, which all its copies share."""

    def __init__(self, bags: tuple[int, ...]) -> None:
        self.bags = bags
        self.questions: dict[tuple[tuple[int, ...], int], int] = {}

    @cached_property
    def memo(self) -> Numbers:
        return np.zeros(MEMO_SIZE, np.int64)
