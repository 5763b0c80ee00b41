"""The running totals of a player's daily games, and a bit for each deal that is in them. Both are in their record."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import msgspec

from daily.deals import calendar
from daily.features.puzzles.values import Bids, Totals
from daily.site import Site
from daily.storage import keys, record
from daily.storage.replies import parsed, raw, raws, texts
from daily.storage.swapping import Bar, Barred, Command, compare_and_set
from daily.trainer.themes import THEMES, Score

_PARTS = [f"p{part}" for part in range(8)]
"""The totals, cut into values that are short enough. The first changes with every game."""
_DAYS_IN_A_FIELD = 128

_Packed = tuple[int, int, list[int], list[int], list[int], Bids, list[int]]


class _Found(NamedTuple):
    totals: Totals
    counted: set[int]
    first_part: bytes
    former: bytes | None


def former_key(player: str) -> str:
    """Format 2 kept JSON here, and the deals' numbers in a hash. They are read until the record has totals."""
    return f"progress:{{{player}}}:days"


def load(site: Site, player: str) -> Totals:
    return _read(site, player, []).totals


def uncounted(site: Site, player: str, dates: Sequence[date]) -> list[date]:
    counted = _read(site, player, dates).counted
    return [on for on in dates if calendar.number(on) not in counted]


def add(site: Site, player: str, on: date, more: Totals) -> None:
    """Adding the same date again changes nothing."""
    while (number := calendar.number(on)) not in (found := _read(site, player, [on])).counted:
        if _write(site, player, found._replace(totals=found.totals + more, counted={number, *found.counted})):
            return


def move_in(site: Site, player: str) -> None:
    while (found := _read(site, player, [])).former and not _write(site, player, found):
        pass
    site.redis.delete(*_former_keys(player))


def clear(site: Site, player: str) -> None:
    site.redis.delete(*_former_keys(player))
    record.erase(site, player, "p")


def _former_keys(player: str) -> tuple[str, str]:
    return former_key(player), f"{former_key(player)}:counted"


def _read(site: Site, player: str, dates: Iterable[date]) -> _Found:
    """Of the deals that are counted, it finds at least those that share a field with these dates."""
    blocks = sorted({calendar.number(on) // _DAYS_IN_A_FIELD for on in dates})
    pipeline = site.redis.pipeline(transaction=False)
    pipeline.hkeys(_former_keys(player)[1])
    pipeline.get(former_key(player))
    pipeline.hmget(keys.record(player), [*_PARTS, *(f"pc{block}" for block in blocks)])
    names, former, found = pipeline.execute()
    parts, marks = raws(found[: len(_PARTS)]), map(int.from_bytes, raws(found[len(_PARTS) :]))
    if not parts[0]:
        counted = set(map(int, texts(names))) if former else set()
        return _Found(parsed(former, Totals) or Totals(), counted, b"", raw(former))
    counted = {
        block * _DAYS_IN_A_FIELD + bit
        for block, bits in zip(blocks, marks, strict=True)
        for bit in range(bits.bit_length())
        if bits >> bit & 1
    }
    return _Found(_unpack(b"".join(parts)), counted, parts[0], None)


def _write(site: Site, player: str, found: _Found) -> bool:
    """False if the totals have changed since they were read."""
    key, packed, size = keys.record(player), _pack(found.totals), record.LONGEST_VALUE
    values = {part: packed[at * size :][:size] for at, part in enumerate(_PARTS) if packed[at * size :]}
    for block in {number // _DAYS_IN_A_FIELD for number in found.counted}:
        bits = sum(1 << number % _DAYS_IN_A_FIELD for number in found.counted if number // _DAYS_IN_A_FIELD == block)
        values[f"pc{block}"] = bits.to_bytes(_DAYS_IN_A_FIELD // 8).lstrip(b"\0")
    words: list[str | bytes] = []
    for field, value in values.items():
        words += field, value
    write: Command = ("HSET", key, *words)
    writes: list[Command] = [write, *(("HDEL", key, part) for part in _PARTS if part not in values)]
    if not found.former:
        return compare_and_set(site, ("HGET", key, _PARTS[0]), found.first_part, writes)
    with suppress(Barred):
        return compare_and_set(
            site, ("GET", former_key(player)), found.former, writes, Bar(("HEXISTS", key, _PARTS[0]))
        )
    return False


def _pack(totals: Totals) -> bytes:
    first, latest = (
        [each for on, value in end for each in (calendar.number(on), value)] for end in (totals.first, totals.latest)
    )
    weeks = [each for monday, week in totals.weeks.items() for each in (calendar.number(monday), *week)]
    themes = [each for theme, score in totals.themes.items() for each in (THEMES.index(theme), *score)]
    return msgspec.msgpack.encode((totals.days, totals.games, first, latest, weeks, totals.bids, themes))


def _unpack(packed: bytes) -> Totals:
    days, games, first, latest, weeks, bids, themes = msgspec.msgpack.decode(packed, type=_Packed)
    return Totals(
        days=days,
        games=games,
        first=tuple((calendar.date_of(number), value) for number, value in _groups(first, 2)),
        latest=tuple((calendar.date_of(number), value) for number, value in _groups(latest, 2)),
        weeks={calendar.date_of(number): (count, total) for number, count, total in _groups(weeks, 3)},
        bids=bids,
        themes={THEMES[theme]: Score(tried, right) for theme, tried, right in _groups(themes, 3)},
    )


def _groups(numbers: list[int], size: int) -> list[list[int]]:
    return [numbers[at : at + size] for at in range(0, len(numbers), size)]
