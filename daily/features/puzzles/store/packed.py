"""A puzzle as it is stored."""

import msgspec

from daily.bots import Goal
from daily.table.codec import PackedDeal, pack_moves, unpack_moves
from daily.trainer.puzzle import Puzzle
from daily.trainer.themes import Theme

_Packed = tuple[PackedDeal, Theme, Goal | None, int, bytes, list[bytes]]


def pack_puzzle(puzzle: Puzzle) -> bytes:
    line, right = pack_moves(puzzle.line), list(map(pack_moves, puzzle.right))
    return msgspec.msgpack.encode((PackedDeal.of(puzzle.deal), puzzle.theme, puzzle.goal, puzzle.rating, line, right))


def unpack_puzzle(stored: bytes) -> Puzzle:
    """It also reads a line of a puzzle file, which is what format 2 stored."""
    if stored.startswith(b"["):
        return Puzzle.from_bytes(stored)
    deal, theme, goal, rating, line, right = msgspec.msgpack.decode(stored, type=_Packed)
    accepted = tuple(map(unpack_moves, right))
    return Puzzle(deal=deal.read(), theme=theme, goal=goal, line=unpack_moves(line), right=accepted, rating=rating)
