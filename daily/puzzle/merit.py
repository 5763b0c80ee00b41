"""How well a deal makes a puzzle, judged from a field's games. All in whole numbers, so alike on every machine."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from daily.bots.v1.machine import Numbers
from daily.bots.v1.position import BAGS, BIDS, NEEDS, NILS
from daily.puzzle.day import DayKind
from daily.puzzle.kernels.playing import BREADTH, SCORE, SLIPS
from daily.spades import NIL, Seat
from daily.spades.scoring import BAG_LIMIT

Flags = NDArray[np.bool_]

_ENOUGH_SCORES = 18
_EASY_BREADTH = 13
"""In bits. Each one more doubles the lines that a proof must rule out."""


def is_of_kind(kind: DayKind, games: Numbers) -> bool:
    """Whether most of the field met the kind's challenge, and it went both ways."""
    met, passed = _challenge(kind, games)
    return _percent(met) >= 60 and 15 <= _percent(passed[met]) <= 85


def merit(kind: DayKind, games: Numbers, par: int | None = None) -> int:
    """Higher is better. A point is worth one percent of the field sharing a score."""
    scores, bids = games[:, SCORE], games[:, BIDS + Seat.SOUTH]
    met, passed = _challenge(kind, games)
    points = 0 if is_of_kind(kind, games) else -40
    points -= max(0, abs(_percent(passed[met]) - 50) - 15) // 3
    # Real players bid more alike than the field, or otherwise than it, so the cards too must spread the scores.
    points -= _commonest(scores) + 100 * _alike(bids * 1024 + scores) // max(1, _alike(bids)) // 2
    points -= 2 * max(0, min(_ENOUGH_SCORES, len(games) // 3) - len(set(scores.tolist())))
    points += min(_care_pays(games), 30) // 2
    points -= 2 * max(0, (int(games[:, BREADTH].sum()) // len(games)).bit_length() - _EASY_BREADTH)
    if par is not None:
        points -= max(0, 65 - (_percent(scores < par) + _percent(scores <= par)) // 2) // 3
    return points


def _challenge(kind: DayKind, games: Numbers) -> tuple[Flags, Flags]:
    """For each game, whether the kind's challenge arose, and whether South's side came through it."""
    nils, needs = games[:, BIDS : BIDS + 4] == NIL, games[:, NEEDS : NEEDS + 2]
    standing, no_nil = games[:, NILS], ~nils.any(axis=1)
    match kind:
        case DayKind.NIL:
            return nils[:, Seat.SOUTH], standing >> Seat.SOUTH & 1 == 1
        case DayKind.COVER:
            return nils[:, Seat.NORTH], standing >> Seat.NORTH & 1 == 1
        case DayKind.BREAK_NIL:
            return nils[:, Seat.WEST] ^ nils[:, Seat.EAST], standing & (1 << Seat.WEST | 1 << Seat.EAST) == 0
        case DayKind.SET:
            return no_nil, needs[:, 1] > 0
        case DayKind.TIGHT:
            return no_nil & (needs[:, 0] >= -1) & (needs[:, 1] <= 0), needs[:, 0] <= 0
        case DayKind.BAGS:
            return no_nil & (needs[:, 0] <= 0), games[:, BAGS] - needs[:, 0] < BAG_LIMIT


def _care_pays(games: Numbers) -> int:
    """Of the pairs who bid alike and slipped unequally: the percent won by the more careful, less the percent lost."""
    bids, slips, scores = (games[:, column] for column in (BIDS + Seat.SOUTH, SLIPS, SCORE))
    pairs = (bids[:, None] == bids) & (slips[:, None] < slips)
    return 100 * int(np.sign(scores[:, None] - scores)[pairs].sum()) // max(1, int(pairs.sum()))


def _percent(flags: Flags) -> int:
    return 100 * int(np.count_nonzero(flags)) // max(1, len(flags))


def _commonest(scores: Numbers) -> int:
    return 100 * max(Counter(scores.tolist()).values()) // len(scores)


def _alike(values: Numbers) -> int:
    """How many ordered pairs are equal."""
    return sum(count * (count - 1) for count in Counter(values.tolist()).values())
