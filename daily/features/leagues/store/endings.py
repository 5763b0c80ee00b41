"""How a league's matches and game nights ended."""

from collections.abc import Callable, Mapping

import msgspec

from daily.features.leagues.store.keys import PRELUDE, matches_key, nights_key, slot_of
from daily.features.leagues.values import LeagueMatch, LeagueNight
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import parsed_fields

_Ending = LeagueMatch | LeagueNight

# ARGV: which key, a match's or a night's id, how it ended, and then the ids that make room for it.
_ADD = Script(f"""{PRELUDE}
local key = KEYS[tonumber(ARGV[1])]
if redis.call('HSETNX', key, ARGV[2], ARGV[3]) == 0 then return end
for at = 4, #ARGV do redis.call('HDEL', key, ARGV[at]) end
redis.call('HDEL', KEYS[5], 'endings')
changed()
""")


def matches(site: Site, league: str) -> dict[str, LeagueMatch]:
    """By table, the earliest first."""
    found = parsed_fields(site.redis.hgetall(matches_key(league)), LeagueMatch).items()
    return dict(sorted(found, key=lambda row: row[1].ended))


def nights(site: Site, league: str) -> dict[str, LeagueNight]:
    """By id, the earliest first."""
    found = parsed_fields(site.redis.hgetall(nights_key(league)), LeagueNight).items()
    return dict(sorted(found, key=lambda row: row[1].ended))


def has_match(site: Site, league: str, table: str) -> bool:
    return bool(site.redis.hexists(matches_key(league), table))


def add_match(site: Site, league: str, table: str, match: LeagueMatch, limit: int) -> None:
    _add(site, league, matches_key(league), table, match, limit, matches)


def add_night(site: Site, league: str, night_id: str, night: LeagueNight, limit: int) -> None:
    _add(site, league, nights_key(league), night_id, night, limit, nights)


def _add(
    site: Site,
    league: str,
    key: str,
    name: str,
    ending: _Ending,
    limit: int,
    read: Callable[[Site, str], Mapping[str, _Ending]],
) -> None:
    """Only the latest are kept."""
    slot, kept = slot_of(league), {**read(site, league), name: ending} if site.redis.hlen(key) >= limit else {}
    oldest = sorted(kept, key=lambda one: kept[one].ended)[:-limit]
    _ADD(site.redis, slot, slot.index(key) + 1, name, msgspec.json.encode(ending), *oldest)
