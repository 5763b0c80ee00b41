"""A table as it is stored: who sits where, the options, and each deal's cards and moves."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import cast

from daily.bots import Level
from daily.spades import Deal, Hand, Match, Seat
from daily.store.encoding import pack_moves, unpack_moves

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Table:
    id: str
    revision: int = 0
    """Goes up by one with every change; 0 until the table is stored."""
    with_friends: bool
    level: Level
    """Of two bots who are partners. A bot beside a person, or in a person's place, is always Hard."""
    teach: bool
    match: Match
    """Has no deals until the host starts."""
    players: tuple[str | None, ...]
    """By seat; None is a free seat before the start, and a bot after it."""
    host: str | None
    away: frozenset[Seat] = frozenset()
    """People for whom a bot plays until they return."""
    sheets_read: tuple[int, ...] = (0, 0, 0, 0)
    """By seat, how many deals were over when the person last went on."""
    waiting_since: datetime
    """When the present turn began."""
    rematch: str | None = None

    @property
    def started(self) -> bool:
        return bool(self.match.deals)

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: player for seat, player in zip(Seat, self.players, strict=True) if player}

    @property
    def turn(self) -> Seat | None:
        return self.match.deals[-1].turn if self.started else None

    @property
    def move_number(self) -> int:
        """Counts through the whole match, so that a form from an earlier deal is never taken for this one's."""
        return sum(len(deal.moves) for deal in self.match.deals)

    def seat_of(self, player: str) -> Seat | None:
        return Seat(self.players.index(player)) if player in self.players else None


def encode(table: Table) -> str:
    record = {
        "format": FORMAT,
        "with_friends": table.with_friends,
        "level": table.level,
        "teach": table.teach,
        "target": table.match.target,
        "blind_nil": table.match.blind_nil,
        "first_dealer": table.match.first_dealer,
        "deals": [_pack_deal(deal) for deal in table.match.deals],
        "players": table.players,
        "host": table.host,
        "away": sorted(table.away),
        "sheets_read": table.sheets_read,
        "waiting_since": table.waiting_since.isoformat(),
        "rematch": table.rematch,
    }
    return json.dumps(record, separators=(",", ":"))


def decode(table_id: str, revision: int, stored: bytes | str) -> Table:
    record = json.loads(stored)
    if record["format"] != FORMAT:
        raise ValueError(f"table {table_id} has format {record['format']}, which needs a newer release")
    undealt = Match(target=record["target"], blind_nil=record["blind_nil"], first_dealer=Seat(record["first_dealer"]))
    deals = tuple(record["deals"])
    return Table(
        id=table_id,
        revision=revision,
        with_friends=record["with_friends"],
        level=Level(record["level"]),
        teach=record["teach"],
        match=_replay(_replay_once(undealt, deals[:-1]), deals[-1:]),
        players=tuple(record["players"]),
        host=record["host"],
        away=frozenset(map(Seat, record["away"])),
        sheets_read=tuple(record["sheets_read"]),
        waiting_since=datetime.fromisoformat(record["waiting_since"]),
        rematch=record["rematch"],
    )


def _pack_deal(deal: Deal) -> str:
    """The 52 cards by seat, then the moves."""
    return b64encode(pack_moves([*(card for hand in deal.hands for card in hand), *deal.moves])).decode()


def _replay(match: Match, deals: Sequence[str]) -> Match:
    for packed in deals:
        moves = unpack_moves(b64decode(packed))
        match = match.dealt(cast(Hand, moves[start : start + 13]) for start in range(0, 52, 13)).after(*moves[52:])
    return match


# Finished deals never change, so a turn late in a match costs little more than an early one.
_replay_once = lru_cache(maxsize=256)(_replay)
