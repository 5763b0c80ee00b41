"""How well a deal makes a puzzle, judged from a field's games. All in whole numbers, so alike on every machine."""

from collections import Counter

import numpy as np

from daily.bots.endings import BIDS, MARGIN, Flags, Numbers, bid_nil, failed_nil, made_contract, made_nil, new_bags
from daily.bots.field import BREADTH, SLIPS
from daily.puzzle.board import Board
from daily.puzzle.day import DayKind
from daily.spades import Seat

_FEWEST_SCORES = 14
_ENOUGH_SCORES = 17
_EASY_BREADTH = 16
"""In bits. Each one more doubles the lines that a proof must rule out."""


def is_of_kind(kind: DayKind, games: Numbers, board: Board) -> bool:
    """Whether enough of the field met the kind's challenge, and it went both ways."""
    met, passed = _challenge(kind, games, board)
    if kind is DayKind.NIL:
        # Whether to bid it is half the puzzle, so most may decline.
        return _percent(met) >= 20 and 30 <= _percent(passed[met]) <= 90
    return _percent(met) >= 60 and 15 <= _percent(passed[met]) <= 85


def promise(kind: DayKind, games: Numbers, board: Board) -> int:
    """What a small or cheap field can tell. Higher is better; a point is about one percent of like bidders tying."""
    scores, bids = games[:, MARGIN], games[:, BIDS + Seat.SOUTH]
    # Real players bid more alike than this field, or otherwise than it, so the cards alone must spread the scores.
    points = -(50 * _alike(bids * 1024 + scores) // max(1, _alike(bids)))
    points -= 150 * _alike(scores) // (len(games) * (len(games) - 1))
    points -= max(0, min(_ENOUGH_SCORES, len(games) // 2) - len(set(scores.tolist())))
    points -= 0 if is_of_kind(kind, games, board) else 40
    return points - 2 * max(0, (int(games[:, BREADTH].sum()) // len(games)).bit_length() - _EASY_BREADTH)


def merit(kind: DayKind, games: Numbers, board: Board, par: int) -> int:
    """`promise`, and what a larger field against the real bots adds: many scores, with good play among the higher."""
    scores = games[:, MARGIN]
    counts = Counter(scores.tolist())
    points = promise(kind, games, board) - 200 * max(counts.values()) // len(games)
    points -= 4 * max(0, min(_FEWEST_SCORES, len(games) // 5) - len(counts))
    points -= max(0, 20 - _care_pays(games)) // 3
    points -= 0 if is_of_kind(kind, games, board) else 30
    par_beats = (_percent(scores < par) + _percent(scores <= par)) // 2
    return points - max(0, 60 - par_beats) // 3


def _challenge(kind: DayKind, games: Numbers, board: Board) -> tuple[Flags, Flags]:
    """For each game, whether the kind's challenge arose, and whether South's side came through it."""
    bids, rules = games[:, BIDS : BIDS + 4], board.rules
    no_nil = np.greater(bids.min(axis=1), 0)
    match kind:
        case DayKind.NIL:
            return bid_nil(games, Seat.SOUTH), made_nil(games, Seat.SOUTH)
        case DayKind.COVER:
            return bid_nil(games, Seat.NORTH), made_nil(games, Seat.NORTH)
        case DayKind.BREAK_NIL:
            one_nil = bid_nil(games, Seat.WEST) ^ bid_nil(games, Seat.EAST)
            return one_nil, failed_nil(games, Seat.WEST) | failed_nil(games, Seat.EAST)
        case DayKind.SET:
            return no_nil, ~made_contract(games, 1, rules)
        case DayKind.TIGHT:
            return no_nil & (bids.sum(axis=1) >= 12), made_contract(games, 0, rules)
        case DayKind.BAGS:
            return no_nil, board.bags[0] + new_bags(games, 0, rules) < rules.bag_limit


def _care_pays(games: Numbers) -> int:
    """Of the pairs who bid alike and slipped unequally: the percent won by the more careful, less the percent lost."""
    bids, slips, scores = (games[:, column] for column in (BIDS + Seat.SOUTH, SLIPS, MARGIN))
    pairs = (bids[:, None] == bids) & (slips[:, None] < slips)
    return 100 * int(np.sign(scores[:, None] - scores)[pairs].sum()) // max(1, int(pairs.sum()))


def _percent(flags: Flags) -> int:
    return 100 * int(np.count_nonzero(flags)) // max(1, len(flags))


def _alike(values: Numbers) -> int:
    """How many ordered pairs are equal."""
    return sum(count * (count - 1) for count in Counter(values.tolist()).values())
