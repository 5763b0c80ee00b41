"""A league's closed days, and the final rankings of its weeks and seasons. Each is written once."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import chain

import msgspec

from daily.deals.calendar import ONE_DAY
from daily.deals.periods import Period
from daily.deals.seasons import Season
from daily.features.leagues.store.keys import (
    PRELUDE,
    THROUGH,
    days_key,
    seasons_key,
    slot_of,
    weeks_key,
    winners_key,
)
from daily.features.leagues.values import League, Places, Play, Race
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import text, texts

ALL_WRITTEN = "site:leagues-written"

# ARGV: the revision that it was worked out from, the last date, and then threes of key, field and value.
_WRITE_DOWN = Script(f"""{PRELUDE}
if revision() ~= ARGV[1] then return end
redis.call('HSET', KEYS[6], '{THROUGH}', ARGV[2])
for at = 3, #ARGV, 3 do redis.call('HSETNX', KEYS[tonumber(ARGV[at])], ARGV[at + 1], ARGV[at + 2]) end
changed()
""")

# The new revision also refuses any sums that are being worked out.
_DROP_SUMS = Script(f"""{PRELUDE}
changed()
redis.call('DEL', KEYS[5])
""")


def days(site: Site, league: str, dates: Sequence[date]) -> dict[date, list[Play]]:
    """The stored games of those dates, each date's best first."""
    stored = site.redis.hmget(days_key(league), list(map(str, dates))) if dates else []
    return {on: msgspec.json.decode(day or "[]", type=list[Play]) for on, day in zip(dates, stored, strict=True)}


def rankings(site: Site, league: str, wanted: Sequence[Race]) -> dict[Race, Places | None]:
    pipeline = site.redis.pipeline(transaction=False)
    for race in wanted:
        pipeline.hget(*_place(league, race))
    found = zip(wanted, pipeline.execute(), strict=True)
    return {race: rows and msgspec.json.decode(rows, type=Places) for race, rows in found}


def win(site: Site, league: str, monday: date) -> tuple[list[str | None], float] | None:
    """A week's winners and their total, as formats 1 and 2 kept them."""
    stored = site.redis.hget(winners_key(league), str(monday))
    return msgspec.json.decode(stored, type=tuple[list[str | None], float]) if stored else None


def write_down(site: Site, league: League, closed: Mapping[date, list[Play]], ended: Mapping[Race, Places]) -> None:
    """Store closed days and final rankings in one write, unless the league has changed since it was loaded."""
    facts: dict[tuple[str, str], object] = {(days_key(league.id), str(on)): day for on, day in closed.items() if day}
    facts |= {_place(league.id, race): rows for race, rows in ended.items()}
    slot = slot_of(league.id)
    writes = ((str(slot.index(key) + 1), field, msgspec.json.encode(fact)) for (key, field), fact in facts.items())
    _WRITE_DOWN(site.redis, slot, league.revision, str(max(closed)), *chain[str | bytes](*writes))


def all_written_through(site: Site) -> date | None:
    stored = text(site.redis.get(ALL_WRITTEN))
    return date.fromisoformat(stored) if stored else None


def note_all_written(site: Site, through: date) -> None:
    site.redis.set(ALL_WRITTEN, str(through))


def forget_from(site: Site, league: str, since: date) -> bool:
    """Forget that date, those after it, and the rankings that have any of them. False if there were none."""
    monday, forgotten = Period.around("week", since).first, 0
    if (text(site.redis.hget(days_key(league), THROUGH)) or "") >= str(since):
        forgotten = 1
        site.redis.hset(days_key(league), THROUGH, str(since - ONE_DAY))
    for key, first in ((days_key, since), (seasons_key, since), (weeks_key, monday), (winners_key, monday)):
        if late := [on for on in texts(site.redis.hkeys(key(league))) if on >= str(first) and on != THROUGH]:
            forgotten += site.redis.hdel(key(league), *late)
    _DROP_SUMS(site.redis, slot_of(league))
    return forgotten > 0


def _place(league: str, race: Race) -> tuple[str, str]:
    period, by = race
    key, on = (seasons_key, period.last) if isinstance(period, Season) else (weeks_key, period.first)
    return key(league), str(on) if by == "points" else f"{on} {by}"
