"""A deal as bytes: its cards by seat, and then its moves. Each is one byte, but for a pass.

A store that has the cards elsewhere keeps the moves alone. The numbers are part of the stored format.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Self, cast

import msgspec

from daily.spades import (
    BIDS,
    BLIND,
    DECK,
    DISCARD,
    JOKERS,
    KEEP,
    LOOK,
    SEATINGS,
    STANDARD,
    Card,
    Deal,
    Hand,
    Move,
    Pass,
    Rules,
    rules_from_json,
    rules_to_json,
)

_PASS = 69
"""A pass is this plus its number of cards, 1 or 2, and then those cards."""
_MOVES: dict[int, Move] = {
    **dict(enumerate((*DECK, *BIDS, BLIND, LOOK, *JOKERS))),
    **dict(enumerate((14, 15, 16, 17, KEEP, DISCARD), _PASS + 3)),
}
"""0 to 51 are the cards (clubs, diamonds, hearts, spades; 2 to ace), and 52 to 65 the bids of 0 to 13."""
_BYTES = {move: bytes([byte]) for byte, move in _MOVES.items()}


class PackedDeal(msgspec.Struct, array_like=True, omit_defaults=True):
    """A deal that stands alone, with no day or match to give its stakes and rules. It names no player."""

    cards_and_moves: bytes
    dealer: int
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    target: int | None = None
    deals_left: int | None = None
    blind_nil: bool = False
    rules: dict[str, Any] = {}

    @classmethod
    def of(cls, deal: Deal) -> Self:
        stakes = deal.scores, deal.bags, deal.target, deal.deals_left
        return cls(pack_deal(deal.hands, deal.moves), deal.dealer, *stakes, deal.blind_nil, rules_to_json(deal.rules))

    def read(self) -> Deal:
        rules = rules_from_json(self.rules)
        hands, moves = unpack_deal(self.cards_and_moves, rules)
        start = Deal.start(
            hands,
            self.dealer,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
            deals_left=self.deals_left,
            blind_nil=self.blind_nil,
            rules=rules,
        )
        return start.after(*moves)


def pack_deal(hands: Iterable[Hand], moves: Iterable[Move] = ()) -> bytes:
    return pack_moves(chain(*hands, moves))


def unpack_deal(packed: bytes, rules: Rules = STANDARD) -> tuple[tuple[Hand, ...], tuple[Move, ...]]:
    """The hands and the moves. The rules say how many cards there are, and among how many seats."""
    dealt = len(rules.cards)
    cards = cast(Hand, unpack_moves(packed[:dealt]))
    return SEATINGS[rules.seating].shares(rules.as_played(cards)), unpack_moves(packed[dealt:])


def pack_moves(moves: Iterable[Move]) -> bytes:
    return b"".join([_BYTES.get(move) or _pack_pass(move) for move in moves])


def unpack_moves(packed: bytes) -> tuple[Move, ...]:
    stream = iter(packed)
    return tuple([_MOVES[byte] if byte in _MOVES else _unpack_pass(stream, byte - _PASS) for byte in stream])


def _pack_pass(move: Move) -> bytes:
    assert isinstance(move, Pass)
    return bytes([_PASS + len(move.cards)]) + pack_moves(move.cards)


def _unpack_pass(stream: Iterator[int], count: int) -> Pass:
    return Pass(tuple(cast(Card, _MOVES[byte]) for byte in islice(stream, count)))
