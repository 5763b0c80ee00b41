"""A puzzle, and an attempt at it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import msgspec

from daily.bots import Goal, Level, choose
from daily.bots.reasons.choices import stand_ins
from daily.spades import Card, Deal, Move, Seat, View, parse_move
from daily.trainer import goals
from daily.trainer.themes import Theme
from daily.trainer.written_deal import WrittenDeal

FORMAT = 1
BOT_VERSION = 2
"""The version of the bots that play on in a puzzle of this format."""

_Written = tuple[int, Theme, Goal | None, int, WrittenDeal, list[str], list[list[str]]]


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    deal: Deal
    """At the solver's first turn."""
    theme: Theme
    goal: Goal | None
    """None where the aim is just the best score."""
    line: tuple[Move, ...]
    """Every seat's moves from there, up to the solver's last."""
    right: tuple[tuple[Move, ...], ...]
    """For each of the solver's turns, the moves that are accepted. Of equal cards, only the lowest is listed."""
    rating: int = 0
    """The rating that the puzzle begins with."""

    @cached_property
    def id(self) -> str:
        return _id(msgspec.json.encode(WrittenDeal.of(self.deal)))

    @property
    def seat(self) -> Seat:
        return self.deal.view().seat

    @cached_property
    def turns(self) -> list[tuple[Deal, Move]]:
        """The deal at each of the solver's turns, and the line's move there."""
        deals = ((self.deal.after(*self.line[:made]), move) for made, move in enumerate(self.line))
        return [(deal, move) for deal, move in deals if deal.turn is self.seat]

    @property
    def solution(self) -> list[Move]:
        return [move for _, move in self.turns]

    def to_bytes(self) -> bytes:
        """Its line in a puzzle file."""
        line, right = list(map(str, self.line)), [list(map(str, moves)) for moves in self.right]
        return msgspec.json.encode((FORMAT, self.theme, self.goal, self.rating, WrittenDeal.of(self.deal), line, right))

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        written, theme, goal, rating, deal, line, right = msgspec.json.decode(stored, type=_Written)
        if written != FORMAT:
            raise ValueError(f"a puzzle of format {written} needs a newer release")
        accepted = tuple(tuple(map(parse_move, moves)) for moves in right)
        moves = tuple(map(parse_move, line))
        return cls(deal=deal.read(), theme=theme, goal=goal, line=moves, right=accepted, rating=rating)


class Heading(NamedTuple):
    """What can be read of a line in a puzzle file without replaying it."""

    id: str
    theme: Theme
    rating: int

    @classmethod
    def of(cls, stored: bytes) -> Self:
        _, theme, _, rating, deal, *_ = msgspec.json.decode(stored, type=list[msgspec.Raw])
        return cls(_id(bytes(deal)), msgspec.json.decode(theme, type=Theme), int(bytes(rating)))


def _id(written_deal: bytes) -> str:
    return hashlib.sha256(written_deal).hexdigest()[:10]


class Step(NamedTuple):
    """One of the solver's turns."""

    view: View
    answer: Move
    wrong: Move | None = None
    """What was played instead."""


@dataclass(frozen=True)
class Attempt:
    """The solver may play any of several equal cards. The puzzle goes on as if they had played the line's."""

    puzzle: Puzzle
    deal: Deal
    """In the solver's own cards: at their turn or, once the attempt is over, just before their last move."""
    moves: tuple[Move, ...] = ()
    solved: bool | None = None
    """None until it is over."""

    @classmethod
    def of(cls, puzzle: Puzzle, moves: Sequence[Move] = ()) -> "Attempt":
        """Raises `IllegalMove`. Moves after the end are ignored."""
        attempt = cls(puzzle, puzzle.deal)
        for move in moves:
            attempt = attempt.after(move)
        return attempt

    @property
    def over(self) -> bool:
        return self.solved is not None

    @property
    def on_line(self) -> tuple[Deal, Move]:
        """The position in the puzzle's own line that corresponds to `deal`, and the line's move there."""
        return self.puzzle.turns[len(self.moves) - self.over]

    def after(self, move: Move) -> "Attempt":
        """Raises `IllegalMove`."""
        if self.over:
            return self
        moved, step, (twin, expected) = self.deal.after(move), len(self.moves), self.on_line
        made, choice = (*self.moves, moved.moves[-1]), self._choice(move)
        right = choice in self.puzzle.right[step]
        if not right or step + 1 == len(self.puzzle.right) or choice != stand_ins(twin.view())[expected]:
            return replace(self, moves=made, solved=right)
        replies = self.puzzle.turns[step + 1][0].moves[len(twin.moves) + 1 :]
        return replace(self, deal=moved.after(*replies), moves=made)

    @property
    def answer(self) -> Move:
        """The line's move at the solver's latest turn, among their own cards."""
        twin, move = self.on_line
        seat = self.puzzle.seat
        return self.deal.held(seat)[twin.held(seat).index(move)] if isinstance(move, Card) else move

    @property
    def steps(self) -> list[Step]:
        """Of a finished attempt: each turn that was played, and after a wrong move the rest of the solution."""
        right, at, steps = self.moves if self.solved else self.moves[:-1], Attempt.of(self.puzzle), list[Step]()
        while not at.over:
            answer = right[len(steps)] if len(steps) < len(right) else at.answer
            wrong = self.moves[-1] if len(steps) == len(right) and not self.solved else None
            steps.append(Step(at.deal.view(), answer, wrong))
            at = at.after(answer)
        return steps

    def played_on(self) -> Deal:
        """A finished attempt's deal, with bots in every seat until its goal is settled."""
        twin = self.on_line[0].after(self._choice(self.moves[-1]))
        real, seat = self.deal.after(self.moves[-1]), self.puzzle.seat
        names: dict[Move, Move] = dict(zip(twin.held(seat), real.held(seat), strict=True))
        ending = played_on(self.puzzle.deal.view(), self.puzzle.goal, twin)
        return real.after(*(names.get(move, move) for move in ending.moves[len(twin.moves) :]))

    def _choice(self, move: Move) -> Move:
        twin = self.on_line[0]
        if isinstance(move, Card):
            move = twin.held(self.puzzle.seat)[self.deal.held(self.puzzle.seat).index(move)]
        return stand_ins(twin.view())[move]


def played_on(start: View, goal: Goal | None, deal: Deal) -> Deal:
    """The deal played on by daily bots, to the end of the trick that settles the goal or, with no goal, to its end."""
    while not deal.over and (not goal or deal.bidding or deal.trick.cards or goals.outcome(start, goal, deal) is None):
        deal = deal.after(choose(Level.DAILY, deal.view(), version=BOT_VERSION))
    return deal
