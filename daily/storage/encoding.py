"""Moves as bytes, one each but for a pass. The numbers are part of the stored format."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from daily.spades import BIDS, BLIND, DECK, JOKERS, LOOK, Card, Move, Pass

_MOVES: tuple[Move, ...] = (*DECK, *BIDS, BLIND, LOOK, *JOKERS)
_BYTES = {move: bytes([byte]) for byte, move in enumerate(_MOVES)}
_PASS = len(_MOVES) - 1
"""A pass is this plus its number of cards, and then those cards."""


def pack_moves(moves: Iterable[Move]) -> bytes:
    return b"".join([_BYTES.get(move) or _pack_pass(move) for move in moves])


def unpack_moves(packed: bytes) -> tuple[Move, ...]:
    stream = iter(packed)
    return tuple([_MOVES[byte] if byte <= _PASS else _unpack_pass(stream, byte - _PASS) for byte in stream])


def _pack_pass(move: Move) -> bytes:
    assert isinstance(move, Pass)
    return bytes([_PASS + len(move.cards)]) + pack_moves(move.cards)


def _unpack_pass(stream: Iterator[int], count: int) -> Pass:
    return Pass(tuple(cast(Card, _MOVES[byte]) for byte in islice(stream, count)))
