"""A player's puzzle rating, attempts, mistakes and running totals."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple, Self

from daily.spades import Move
from daily.table.codec import PackedDeal
from daily.trainer.puzzle import Puzzle
from daily.trainer.rating import Rating
from daily.trainer.themes import Score, Theme, added

WEEKS = 12
ENDS = 10
"""The accuracy of this many first games, and of this many latest ones, is kept."""


@dataclass(frozen=True)
class Solver:
    rating: Rating = field(default_factory=Rating)
    themes: dict[Theme, Score] = field(default_factory=dict)
    under_way: dict[str, list[str]] = field(default_factory=dict)
    """The moves so far, by puzzle."""
    offered: dict[str, str] = field(default_factory=dict)
    """By theme, the puzzle that has been offered and not yet tried. The theme "" means any."""

    @property
    def score(self) -> Score:
        return Score.total(self.themes.values())


class Tried(NamedTuple):
    moves: list[str]
    solved: bool
    gain: int
    """In rating points."""


class Mistake(NamedTuple):
    """A puzzle of one move."""

    deal: PackedDeal
    theme: Theme
    played: Move
    best: Move
    right: tuple[Move, ...]
    due: datetime
    """When it may be tried again or, once it is solved, when it was solved."""
    misses: int = 0
    solved: bool = False

    @classmethod
    def of(cls, puzzle: Puzzle, played: Move, due: datetime) -> Self:
        return cls(PackedDeal.of(puzzle.deal), puzzle.theme, played, puzzle.line[0], puzzle.right[0], due)

    @property
    def puzzle(self) -> Puzzle:
        deal = self.deal.read()
        return Puzzle(deal=deal, theme=self.theme, goal=None, line=(self.best,), right=(self.right,))


class Queue(NamedTuple):
    """How many of a player's mistakes are in each state."""

    due: int
    first: str
    """The name of the one that has been due longest, if any is."""
    later: int
    next_due: datetime | None
    solved: int


class Bids(NamedTuple):
    """How the player's bids compare with the coach's. A bid that costs nothing counts as right."""

    low: int = 0
    right: int = 0
    high: int = 0


@dataclass(frozen=True)
class Totals:
    days: int = 0
    """First games of daily deals that have been looked at, including those with Teach, which count for nothing."""
    games: int = 0
    first: tuple[tuple[date, int], ...] = ()
    latest: tuple[tuple[date, int], ...] = ()
    weeks: dict[date, tuple[int, int]] = field(default_factory=dict)
    """By Monday: games, and the sum of their accuracies."""
    bids: Bids = field(default_factory=Bids)
    themes: dict[Theme, Score] = field(default_factory=dict)
    unsettled: dict[str, "Totals"] = field(default_factory=dict)
    """By match, the deals that a take-back would remove. They count, but are kept apart, as no sum can be undone."""

    def __add__(self, other: "Totals") -> "Totals":
        weeks = dict(self.weeks)
        for monday, (games, total) in other.weeks.items():
            weeks[monday] = games + weeks.get(monday, (0, 0))[0], total + weeks.get(monday, (0, 0))[1]
        return Totals(
            days=self.days + other.days,
            games=self.games + other.games,
            first=tuple(sorted(self.first + other.first, key=lambda game: game[0])[:ENDS]),
            latest=tuple(sorted(self.latest + other.latest, key=lambda game: game[0])[-ENDS:]),
            weeks=dict(sorted(weeks.items())[-WEEKS:]),
            bids=Bids(*map(sum, zip(self.bids, other.bids, strict=True))),
            themes=added(self.themes, other.themes),
            unsettled={
                match: self.unsettled.get(match, Totals()) + other.unsettled.get(match, Totals())
                for match in self.unsettled | other.unsettled
            },
        )
