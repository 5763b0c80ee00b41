"""The endings of a deal that would beat a score, as a table for the versions' bounds. Internal."""

from functools import lru_cache
from itertools import product

import numpy as np

from daily.bots.endings import Numbers
from daily.spades import score_side


@lru_cache(maxsize=16)
def _endings(bids: tuple[int, ...], bags: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """South's margin for each way in which the 13 tricks can fall."""
    splits = [(*three, 13 - sum(three)) for three in product(range(14), repeat=3) if sum(three) <= 13]
    return {
        taken: score_side(bids[::2], taken[::2], bags[0]).points - score_side(bids[1::2], taken[1::2], bags[1]).points
        for taken in splits
    }


@lru_cache(maxsize=16)
def hopes(bids: tuple[int, ...], bags: tuple[int, ...], best: int) -> Numbers:
    """By the seats' tricks so far, in base 14: a bit for each total of South's side that can end above ``best``."""
    table = np.zeros((14,) * 4, np.int64)
    for taken, margin in _endings(bids, bags).items():
        table[taken] = (margin > best) << (taken[0] + taken[2])
    for seat in range(4):
        table = np.flip(np.bitwise_or.accumulate(np.flip(table, seat), seat), seat)
    return table.ravel()
