"""The parts of a `Version` that the rules and its own `choose` can supply: right, but slow. Internal.

A new version can start from these, and its quicker ones are tested against them.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from daily.bots import field
from daily.bots.endings import Numbers
from daily.bots.version import FaceUp, Level, Version
from daily.spades import Deal, Move, Seat


@dataclass
class PlainFaceUp:
    """It has no bound, so a proof tries every line."""

    deal: Deal
    version: Version

    @property
    def turn(self) -> Seat | None:
        return self.deal.turn

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.deal.legal

    @property
    def bids(self) -> tuple[int, ...]:
        return tuple(bid if isinstance(bid, int) else 0 for bid in self.deal.bids)

    @property
    def taken(self) -> tuple[int, ...]:
        return self.deal.taken

    @property
    def margin(self) -> int:
        return self.deal.margin()

    def copy(self) -> Self:
        return replace(self)

    def make(self, move: Move) -> None:
        self.deal = self.deal.after(move)

    def choice(self, level: Level) -> Move:
        return self.version.choose(level, self.deal.view())

    def may_beat(self, score: int) -> tuple[bool, int]:
        return True, 0


def quick_games(version: Version, deal: Deal, players: Numbers) -> Numbers:
    """Against Medium, in place of the daily bot."""
    start = version.face_up(deal)
    field.reply(start, Level.MEDIUM)
    records = []
    for whims in players.tolist():
        game = start.copy()
        records.append(field.play(game, deal.hands[Seat.SOUTH], whims, partial(_turn, game)))
    return np.array(records, np.int64)


def _turn(game: FaceUp, move: Move) -> None:
    game.make(move)
    field.reply(game, Level.MEDIUM)
