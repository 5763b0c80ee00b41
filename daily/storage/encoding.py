"""Moves as bytes, one each. The numbers are part of the stored format."""

from collections.abc import Iterable

from daily.spades import BIDS, BLIND, DECK, LOOK, Move

_MOVES: tuple[Move, ...] = (*DECK, *BIDS, BLIND, LOOK)
_BYTES = {move: byte for byte, move in enumerate(_MOVES)}


def pack_moves(moves: Iterable[Move]) -> bytes:
    return bytes([_BYTES[move] for move in moves])


def unpack_moves(packed: bytes) -> tuple[Move, ...]:
    return tuple([_MOVES[byte] for byte in packed])
