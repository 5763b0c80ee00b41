"""The search for a day's best line: branch and bound over South's bids and cards, against the real bots.

A bot's reply may depend on the whole history, so no two of South's lines are merged, not even over cards of equal
rank. A line is dropped only when `may_beat` shows that nothing the bots could do lets it beat the best so far.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from daily.bots import UnknownVersion, v1
from daily.bots.v1.machine import Numbers
from daily.bots.v1.position import BIDS as BID_FIELDS
from daily.bots.v1.position import PLAYED
from daily.puzzle.kernels.ceiling import MEMO_SHAPE, STACK_SHAPE, may_beat
from daily.puzzle.kernels.playing import bot_move, encode_hands, step
from daily.puzzle.solution import Line
from daily.spades import DECK, Deal, Seat, score_side

# Work is counted in units of about a microsecond.
_TURN_WORK = 5_000
_CARDS_PER_WORK = 40
_PATIENCE = [40 * 3**cards for cards in range(8)] + [100_000] * 6
"""By the cards in hand: how many the ceiling may try. The more are left, the more a cut saves."""


class _Branch(NamedTuple):
    """Lines that are still to be searched: all those that begin with these moves of South's."""

    moves: tuple[int, ...]
    before: Numbers
    """The position in which the last of them is made."""


class Proof:
    """A search that can stop after any amount of work, and go on from its `open_lines` in another process.

    ``start`` is the deal at one of South's turns, and lines run from there. ``best`` is the score to beat.
    """

    def __init__(self, start: Deal, version: int, best: int, open_lines: Iterable[Line] | None = None) -> None:
        if version != 1:
            raise UnknownVersion(f"this release cannot search against version {version} of the daily bot")
        if start.turn is not Seat.SOUTH:
            raise ValueError("a proof starts at a turn of South's")
        self.best = best
        """Raise it whenever a better score is found elsewhere."""
        self.work = 0
        self._start = start
        self._found: Line | None = None
        self._hands = encode_hands(start.hands)
        self._memo, self._stack = np.zeros(MEMO_SHAPE, np.int64), np.zeros(STACK_SHAPE, np.int64)
        self._fronts = self._reopen([(move,) for move in start.legal] if open_lines is None else open_lines)

    @property
    def done(self) -> bool:
        """Whether everything above `best` is ruled out."""
        return not self._fronts

    @property
    def open_lines(self) -> list[Line]:
        return [self._decode(branch.moves) for front in self._fronts for branch in front]

    @property
    def open_branches(self) -> int:
        return sum(map(len, self._fronts))

    def run(self, work: int) -> Line | None:
        """Search on, and give the line that reaches `best` if this raised it."""
        stop, self._found = self.work + work, None
        # The openings take turns, since a good score from any of them shortens all the others.
        while self._fronts and self.work < stop:
            front, pause = self._fronts.popleft(), min(self.work + _TURN_WORK, stop)
            while front and self.work < pause:
                branch = front.pop()
                if len(branch.moves) == 1:
                    self._fronts.extend([opening] for opening in self._explore(branch))
                else:
                    front.extend(self._explore(branch))
            if front:
                self._fronts.append(front)
        return self._found

    def _explore(self, branch: _Branch) -> list[_Branch]:
        """Make the branch's last move and the bots' replies, and give South's next choices, likeliest last."""
        position = branch.before.copy()
        seat, hand, legal = step(position, self._hands, branch.moves[-1])
        self.work += 5
        while hand:
            if legal & (legal - 1) and position[PLAYED] >= 0 and not self._has_hope(position, hand):
                return []
            if seat == Seat.SOUTH:
                usual = v1.medium_move(position, hand)
                return [_Branch((*branch.moves, card), position) for card in (*_cards(legal ^ 1 << usual), usual)]
            self.work += 2 * hand.bit_count() ** 2
            seat, hand, legal = step(position, self._hands, bot_move(position, hand))
        if (score := legal) > self.best:
            self.best, self._found = score, self._decode(branch.moves)
        return []

    def _has_hope(self, position: Numbers, hand: int) -> bool:
        bids = tuple(position[BID_FIELDS : BID_FIELDS + 4].tolist())
        hopes = _hopes(bids, self._start.bags, self.best)
        # South's bid settles the others.
        question, patience = 16 * self.best + bids[0], _PATIENCE[hand.bit_count()]
        hopeful, tried = may_beat(position, self._hands, hopes, question, self._memo, self._stack, patience)
        self.work += 2 + tried // _CARDS_PER_WORK
        return hopeful

    def _reopen(self, lines: Iterable[Line]) -> deque[list[_Branch]]:
        known: dict[tuple[int, ...], Numbers] = {(): v1.encode_position(self._start)}
        fronts: dict[tuple[int, ...], list[_Branch]] = {}
        for line in lines:
            moves = tuple(map(v1.encode_move, line))
            fronts.setdefault(moves[:2], []).append(_Branch(moves, self._position_after(moves[:-1], known)))
        return deque(fronts.values())

    def _position_after(self, moves: tuple[int, ...], known: dict[tuple[int, ...], Numbers]) -> Numbers:
        if moves not in known:
            known[moves] = position = self._position_after(moves[:-1], known).copy()
            seat, hand, _ = step(position, self._hands, moves[-1])
            while seat != Seat.SOUTH:
                seat, hand, _ = step(position, self._hands, bot_move(position, hand))
        return known[moves]

    def _decode(self, moves: tuple[int, ...]) -> Line:
        bids = int(self._start.bidding)
        return (*moves[:bids], *map(v1.decode_card, moves[bids:]))


@cache
def warm_up() -> None:
    """Compile the search's kernels, or load them from the cache."""
    start = Deal.start([DECK[seat::4] for seat in Seat], Seat.EAST)
    Proof(start, 1, 1000, [(1,)]).run(1)


def _cards(mask: int) -> Iterator[int]:
    while mask:
        card = mask.bit_length() - 1
        mask ^= 1 << card
        yield card


@lru_cache(maxsize=16)
def _endings(bids: tuple[int, ...], bags: tuple[int, ...]) -> dict[tuple[int, ...], int]:
    """South's margin for each way in which the 13 tricks can fall."""
    splits = [(*three, 13 - sum(three)) for three in product(range(14), repeat=3) if sum(three) <= 13]
    return {
        taken: score_side(bids[::2], taken[::2], bags[0]).points - score_side(bids[1::2], taken[1::2], bags[1]).points
        for taken in splits
    }


@lru_cache(maxsize=16)
def _hopes(bids: tuple[int, ...], bags: tuple[int, ...], best: int) -> Numbers:
    """The table that `may_beat` takes, for endings above ``best``."""
    hopes = np.zeros((14,) * 4, np.int64)
    for taken, margin in _endings(bids, bags).items():
        hopes[taken] = (margin > best) << (taken[0] + taken[2])
    for seat in range(4):
        hopes = np.flip(np.bitwise_or.accumulate(np.flip(hopes, seat), seat), seat)
    return hopes.ravel()
