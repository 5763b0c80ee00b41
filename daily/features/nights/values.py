"""A game night as it is stored: who is there, each round's cards, and what its tables have reported."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from daily.spades import Rules, Seat

MOST_PLAYERS = 32
ROUNDS = range(1, 7)
DEALS = range(2, 5)

Seats = tuple[str | None, ...]
"""Players by seat. None is a bot."""


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    """A bot had to play for them, so they get no seat until they show up."""
    LEFT = "left"


class Result(NamedTuple):
    """A finished deal at one table."""

    margin: int
    """South's and North's points, less the other side's."""
    moves: bytes
    players: Seats
    """Who held each seat for most of the deal."""


class Report(NamedTuple):
    """What the room knows of a table. The table's own record is the truth."""

    revision: int = 0
    """Of that record; 0 until the table is open."""
    players: Seats = ()
    away: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    done: bool = False
    """Whether it has played every deal, or everyone has left it."""


@dataclass(frozen=True)
class NightTable:
    id: str
    drawn: Seats
    late: tuple[str, ...] = ()
    """Those who came for a bot's seat."""
    report: Report = field(default_factory=Report)

    @property
    def players(self) -> Seats:
        return self.report.players or self.drawn

    @property
    def sat(self) -> Seats:
        """By seat, the last person known to have had it."""
        known = (self.players, *(result.players for result in reversed(self.report.results)), self.drawn)
        return tuple(next(filter(None, holders), None) for holders in zip(*known, strict=True))


@dataclass(frozen=True)
class Round:
    dealer: Seat
    cards: tuple[bytes, ...]
    tables: tuple[NightTable, ...]
    bots: tuple[Result, ...] = ()
    """From the table of bots, once it has played."""
    cut_short: bool = False
    """Whether the host has gone on, and left what remains to bots."""

    @property
    def done(self) -> bool:
        return all(table.report.done for table in self.tables)

    def table_of(self, player: str) -> NightTable | None:
        """The one table whose cards the player has been given, even if they have left it."""
        return next((table for table in self.tables if player in (*table.drawn, *table.late)), None)

    def shows(self, player: str) -> bool:
        """Whether the player may see the round's play: they have played it all, or nobody can any more."""
        seated = [table for table in self.tables if player in table.players]
        return self.done or (bool(seated) and all(table.report.done for table in seated))


@dataclass(frozen=True, kw_only=True)
class Night:
    id: str
    revision: int = 0
    host: str | None
    guests: dict[str, Presence]
    """With the host, in the order of arrival."""
    asked: dict[str, str] = field(default_factory=dict)
    """Whom each has asked to have as a partner all night."""
    rules: Rules
    league: str | None = None
    length: int
    """In rounds."""
    deals: int
    """In each round."""
    rounds: tuple[Round, ...] = ()
    waiting_since: datetime
    """When the room last got a host, a round or a result."""
    talk: tuple[tuple[str, str], ...] = ()
    """The last few to speak, each with their phrase."""

    @property
    def remembered(self) -> set[str]:
        return set(self.guests)

    @property
    def players(self) -> list[str]:
        return [player for player, presence in self.guests.items() if presence is not Presence.LEFT]

    @property
    def present(self) -> list[str]:
        return [player for player, presence in self.guests.items() if presence is Presence.HERE]

    @property
    def couples(self) -> list[tuple[str, str]]:
        return [(one, other) for one, other in self.asked.items() if one < other and self.asked.get(other) == one]

    @property
    def playing(self) -> Round | None:
        """The latest round, while people may still move in it."""
        return self.rounds[-1] if self.rounds and not (self.rounds[-1].done or self.rounds[-1].cut_short) else None

    @property
    def over(self) -> bool:
        return len(self.rounds) == self.length and all(each.done and each.bots for each in self.rounds)

    def table_awaiting(self, player: str) -> NightTable | None:
        tables = self.playing.tables if self.playing else ()
        return next((each for each in tables if player in each.report.players and not each.report.done), None)

    def place_of(self, table_id: str) -> tuple[int, int] | None:
        """The table's round, and its place in that round, both from 0."""
        places = ((n, at, table.id) for n, each in enumerate(self.rounds) for at, table in enumerate(each.tables))
        return next(((number, at) for number, at, found in places if found == table_id), None)
