"""The simulated field that tries deals out: players of several strengths and styles, in a fixed rotation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from daily.bots.endings import Numbers
from daily.bots.field import DAILY, EASY, HARD, MEDIUM

SLIPS_IN_100 = 5


@dataclass(frozen=True, eq=False)
class Style:
    bids: tuple[tuple[int, int], ...]
    """Whose bid it makes and by how much it changes it. Its players take these in turn."""
    cards: Mapping[int, int]
    """How many cards in 100 it plays as each level does."""


EXPERT = Style(((HARD, 0),), {HARD: 100})
STRONG = Style(((DAILY, 0),), {DAILY: 100})
IMPROVER = Style(((DAILY, 0),), {DAILY: 60, MEDIUM: 40})
"""Sees the right card more often than not."""
GOOD_BIDDER = Style(((DAILY, 0),), {MEDIUM: 100})
STEADY = Style(((MEDIUM, 0),), {MEDIUM: 100})
CLUB = Style(((MEDIUM, 0), (EASY, 0), (MEDIUM, 0), (DAILY, 0)), {MEDIUM: 55, DAILY: 20, EASY: 25})
"""No two alike, so that a deal cannot pass by catching out one set of habits."""
BEGINNER = Style(((EASY, 0),), {EASY: 100})

ROTATION = (EXPERT, STEADY, CLUB, BEGINNER, STRONG, IMPROVER, GOOD_BIDDER, CLUB)


def draw_player(style: Style, number: int, below: Callable[[int], int], slips_in_100: int = SLIPS_IN_100) -> list[int]:
    """A row as in `daily.bots.field`."""
    levels = [level for level, share in style.cards.items() for _ in range(share)]
    cards = (below(256) if below(100) < slips_in_100 else levels[below(100)] for _ in range(13))
    return [*style.bids[number % len(style.bids)], *cards]


def draw_field(below: Callable[[int], int], rotations: int) -> Numbers:
    """The first rotation never slips, so that even the smallest field shows each style's own game."""
    styles = ROTATION * rotations
    rows = [
        draw_player(style, styles[:place].count(style), below, SLIPS_IN_100 * (place >= len(ROTATION)))
        for place, style in enumerate(styles)
    ]
    return np.array(rows, np.int64)


def of_styles(scores: Numbers, *styles: Style) -> Numbers:
    """Those of a field's scores, along the last axis, that players of these styles made."""
    return scores[..., [place for place in range(scores.shape[-1]) if ROTATION[place % len(ROTATION)] in styles]]
