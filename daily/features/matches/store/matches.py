"""Matches' records, which are JSON and expire, with each player's list of them."""

from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec

from daily.bots import Level
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Mover, News, Role, Spell
from daily.features.matches.values.talk import Call, Remark
from daily.spades import Match, Seat, rules_from_json, rules_to_json
from daily.storage.live_records import LiveRecords
from daily.table.codec import pack_deal, unpack_deal

FORMAT = 2


class _Written(msgspec.Struct, kw_only=True):
    """A field with a default is missing from older records."""

    format: int
    with_friends: bool
    level: Level
    teach: bool
    target: int
    blind_nil: bool
    first_dealer: Seat
    deals: tuple[bytes, ...]
    players: tuple[str | None, ...]
    host: str | None
    away: frozenset[Seat]
    sheets_read: tuple[int, ...]
    waiting_since: datetime
    rematch: str | None
    kept_for: tuple[str | None, ...] = (None,) * 4
    history: tuple[tuple[Seat, int, Role, str | None], ...] = ()
    news: tuple[News, ...] = ()
    rules: dict[str, Any] = {}
    length: int | None = None
    talk: tuple[Remark, ...] = ()
    calls: tuple[Call, ...] = ()
    line: tuple[str, ...] = ()
    night: str | None = None
    league: str | None = None
    cards: tuple[bytes, ...] = ()
    take_backs: int = 0
    resting: frozenset[Seat] = frozenset()


_SAME_IN_BOTH = ({field.name for field in fields(MatchRecord)} & {*_Written.__struct_fields__}) - {"cards", "history"}
"""The fields that are stored just as the record has them."""


def encode(record: MatchRecord) -> bytes:
    match = record.match
    written = _Written(
        format=FORMAT,
        target=match.target,
        length=match.length,
        blind_nil=match.blind_nil,
        rules=rules_to_json(match.rules),
        first_dealer=match.first_dealer,
        deals=tuple(pack_deal(deal.hands, deal.moves) for deal in match.deals),
        cards=tuple(map(pack_deal, record.cards)),
        history=tuple((spell.seat, spell.since, *spell.mover) for spell in record.history),
        **{name: getattr(record, name) for name in _SAME_IN_BOTH},
    )
    return msgspec.json.encode(written)


# A move begins by loading the record that its table's streams have just read.
@lru_cache(maxsize=256)
def decode(match_id: str, revision: int, stored: bytes | str) -> MatchRecord:
    written = msgspec.json.decode(stored, type=_Written)
    if written.format > FORMAT:
        raise ValueError(f"table {match_id} has format {written.format}, which needs a newer release")
    undealt = Match(
        target=written.target,
        length=written.length,
        blind_nil=written.blind_nil,
        rules=rules_from_json(written.rules),
        first_dealer=written.first_dealer,
    )
    record = MatchRecord(
        id=match_id,
        revision=revision,
        match=_replay(_replay_once(undealt, written.deals[:-1]), written.deals[-1:]),
        cards=tuple(unpack_deal(packed, undealt.rules)[0] for packed in written.cards),
        history=tuple(Spell(seat, since, Mover(role, who)) for seat, since, role, who in written.history),
        **{name: getattr(written, name) for name in _SAME_IN_BOTH},
    )
    if written.format == 1:
        # It has no history, so each seat's moves so far go to whoever has the seat.
        from_the_start = replace(record, away=frozenset()).noting_movers(0)
        return replace(from_the_start, away=record.away).noting_movers(record.move_number)
    return record


def _replay(match: Match, deals: Sequence[bytes]) -> Match:
    for packed in deals:
        hands, moves = unpack_deal(packed, match.rules)
        match = match.dealt(hands).after(*moves)
    return match


# Finished deals never change, so a turn late in a match costs little more than an early one.
_replay_once = lru_cache(maxsize=256)(_replay)

MATCHES = LiveRecords[MatchRecord]("table", encode, decode)
