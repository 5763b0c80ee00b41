"""Ranks and matchpoints, from how many players made each score."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    """Everyone ranked on a date, as how many made each score."""

    counts: Mapping[int, int]

    @property
    def players(self) -> int:
        return sum(self.counts.values())

    def rank(self, score: int) -> int:
        return 1 + sum([count for other, count in self.counts.items() if other > score])

    def matchpoints(self, score: int) -> float:
        """The share of the others that a player with this score beat, a tie counting half."""
        if (players := self.players) <= 1:
            return 0.5
        below = sum([count for other, count in self.counts.items() if other < score])
        return min(1.0, (below + (self.counts.get(score, 1) - 1) / 2) / (players - 1))
