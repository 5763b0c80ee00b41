"""A league's members and settings, and each player's lists of leagues.

A league and a player's lists are in different slots. The league is the truth, and the lists are written so that a crash
can only leave one with an entry too many.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from enum import IntEnum
from functools import partial
from typing import Literal, TypeVar, cast

import msgspec

from daily.deals import calendar
from daily.deals.match_options import Options
from daily.deals.periods import Period
from daily.deals.seasons import Plan
from daily.features.leagues.store.keys import PRELUDE, THROUGH, days_key, league_key, left_key, members_key, slot_of
from daily.features.leagues.values import Latest, League, Member
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import names_like, text_fields, texts
from daily.storage.together import at_once, each
from daily.tokens import new_player_id

_Setting = TypeVar("_Setting")


class Joining(IntEnum):
    JOINED = 0
    NOT_INVITED = 1
    REMOVED = 2
    FULL = 3


# KEYS: the player's leagues. ARGV: league, limit. Returns 0 when the list is full.
_LIST = Script("""
if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 0 and redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[2]) then
  return 0
end
redis.call('SADD', KEYS[1], ARGV[1])
return 1
""")

# The scripts below take the KEYS of `slot_of`. A member's value is the time of joining, a space, and their first date.
_JOINED = "local function joined(member) return tonumber(string.match(member, '%S+')) end"

# ARGV: owner, name, invitation, their value, plans. Making a league again changes nothing.
_CREATE = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call('HSET', KEYS[1], 'owner', ARGV[1], 'name', ARGV[2], 'invitation', ARGV[3], 'plans', ARGV[5])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[4])
""")

# ARGV: player, their handle, invitation, their value, limit. Returns a `Joining`.
_JOIN = Script(f"""{PRELUDE}
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return 0 end
if redis.call('HGET', KEYS[1], 'invitation') ~= ARGV[3] then return 1 end
if redis.call('SISMEMBER', KEYS[3], ARGV[2]) == 1 then return 2 end
if redis.call('HLEN', KEYS[2]) >= tonumber(ARGV[5]) then return 3 end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[4])
redis.call('HDEL', KEYS[4], ARGV[1])
changed()
return 0
""")

# ARGV: player, the handle to keep out ('' for none), the dates that still count.
# If the owner leaves, the longest-standing member takes over. If the last member leaves, the league is deleted.
_LEAVE = Script(f"""{PRELUDE}{_JOINED}
if redis.call('HDEL', KEYS[2], ARGV[1]) == 0 then return end
local members = redis.call('HGETALL', KEYS[2])
if #members == 0 then return redis.call('DEL', unpack(KEYS)) end
if ARGV[2] == '' then redis.call('HSET', KEYS[4], ARGV[1], ARGV[3]) else redis.call('SADD', KEYS[3], ARGV[2]) end
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then
  local heir = 1
  for at = 3, #members, 2 do
    if joined(members[at + 1]) < joined(members[heir + 1]) then heir = at end
  end
  redis.call('HSET', KEYS[1], 'owner', members[heir])
end
changed()
redis.call('DEL', KEYS[5])
""")

# ARGV: a player, the one who takes their place, and a nameless id. Where a list has both, the lower becomes nameless.
_REPLACE = Script(f"""{PRELUDE}{_JOINED}
local theirs, own = redis.call('HGET', KEYS[2], ARGV[1]), redis.call('HGET', KEYS[2], ARGV[2])
if theirs and (not own or joined(theirs) < joined(own)) then redis.call('HSET', KEYS[2], ARGV[2], theirs) end
local left = redis.call('HGET', KEYS[4], ARGV[1])
if theirs or own then redis.call('HDEL', KEYS[4], ARGV[2])
elseif left and ARGV[2] ~= ARGV[3] then redis.call('HSETNX', KEYS[4], ARGV[2], left) end
redis.call('HDEL', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[4], ARGV[1])
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then redis.call('HSET', KEYS[1], 'owner', ARGV[2]) end
for _, key in ipairs({{unpack(KEYS, 6)}}) do
  local fields = redis.call('HGETALL', key)
  for at = 1, #fields, 2 do
    if string.find(fields[at + 1], '"' .. ARGV[1] .. '"', 1, true) then
      local name = 1
      local value = string.gsub(fields[at + 1], '"([^"]*)"', function(id)
        if id ~= ARGV[1] and id ~= ARGV[2] then return end
        name = name + 1
        return '"' .. ARGV[name] .. '"'
      end)
      redis.call('HSET', key, fields[at], value)
    end
  end
end
changed()
redis.call('DEL', KEYS[5])
""")

# ARGV: a member, their value.
_REDATE = Script(f"""{PRELUDE}
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then redis.call('HSET', KEYS[2], ARGV[1], ARGV[2]) end
changed()
""")

# ARGV: field, value. Only a member can be the owner. A new invitation is open to those who were removed.
_CHANGE = Script(f"""{PRELUDE}
if ARGV[1] == 'owner' and redis.call('HEXISTS', KEYS[2], ARGV[2]) == 0 then return end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
if ARGV[1] == 'invitation' then redis.call('DEL', KEYS[3]) end
""")


def leagues_of_key(player: str) -> str:
    return f"leagues:{{{player}}}"


def former_leagues_of_key(player: str) -> str:
    return f"leagues:{{{player}}}:former"


def load(site: Site, league: str) -> League | None:
    pipeline = site.redis.pipeline(transaction=False)
    for key in (league_key, members_key, left_key):
        pipeline.hgetall(key(league))
    pipeline.hlen(days_key(league))
    pipeline.hget(days_key(league), THROUGH)
    *hashes, written, through = pipeline.execute()
    fields, members, left = map(text_fields, hashes)
    if not fields or not members:
        return None

    def setting(name: str, kind: type[_Setting]) -> _Setting | None:
        return msgspec.json.decode(fields[name], type=kind | None) if name in fields else None

    def gatherings(kind: str) -> list[Latest]:
        found = (name.partition(" ")[2] for name in fields if name.startswith(f"{kind} "))
        made = [Latest(one, datetime.fromisoformat(fields[f"{kind} {one}"])) for one in found]
        return sorted(made, key=lambda each: each.made, reverse=True)

    def member(time: str, *since: str) -> Member:
        return Member(datetime.fromtimestamp(float(time), UTC), *map(date.fromisoformat, since))

    # Before format 3 a league began with the week that was open. Format 1 had no plans, and the site's matchpoints.
    founded = date.fromisoformat(fields["founded"]) if "founded" in fields else None
    plans = setting("plans", tuple[Plan, ...]) or (Plan(cast(date, founded), None, among_members=False),)
    first = Period.around("week", founded - calendar.ONE_DAY).first if founded else plans[0].start
    first = max(first, calendar.FIRST_DATE)
    # Before there was such a field, every day was stored.
    last = date.fromisoformat(through.decode()) if through else first + (written - 1) * calendar.ONE_DAY
    return League(
        id=league,
        name=fields["name"],
        owner=fields["owner"],
        invitation=fields["invitation"],
        members=dict(sorted(((one, member(*kept.split())) for one, kept in members.items()), key=lambda r: r[::-1])),
        left={player: msgspec.json.decode(dates, type=list[date]) for player, dates in left.items()},
        unwritten=max(first, last + calendar.ONE_DAY),
        revision=int(fields.get("revision", 0)),
        plans=plans,
        options=setting("options", Options) or Options(),
        gatherings={kind: gatherings(kind) for kind in ("table", "night")},
        challenges=setting("challenges", tuple[Latest, ...]) or (),
    )


def every_id(site: Site) -> Iterator[str]:
    """It walks the whole store."""
    return names_like(site.redis, members_key("*"))


def listed(site: Site, player: str) -> list[str]:
    return texts(site.redis.smembers(leagues_of_key(player)))


def formerly_in(site: Site, player: str) -> list[str]:
    return texts(site.redis.smembers(former_leagues_of_key(player)))


def ever_in(site: Site, player: str) -> set[str]:
    return set().union(*at_once(site, partial(listed, site, player), partial(formerly_in, site, player)))


def add_to_list(site: Site, player: str, league: str, limit: int) -> bool:
    return bool(_LIST(site.redis, [leagues_of_key(player)], league, limit))


def drop_from_list(site: Site, player: str, league: str) -> None:
    site.redis.srem(leagues_of_key(player), league)


def create(site: Site, league: str, owner: str, name: str, invitation: str, now: datetime, plan: Plan) -> None:
    member = _written(Member(now, plan.start))
    _CREATE(site.redis, slot_of(league), owner, name, invitation, member, msgspec.json.encode([plan]))


def join(site: Site, league: League, player: str, handle: str, member: Member, limit: int) -> Joining:
    return Joining(_JOIN(site.redis, slot_of(league.id), player, handle, league.invitation, _written(member), limit))


def redate(site: Site, league: str, player: str, member: Member) -> None:
    _REDATE(site.redis, slot_of(league), player, _written(member))


def leave(site: Site, league: str, player: str, played: Sequence[date] = (), keep_out: str = "") -> None:
    """With ``keep_out``, the player of that handle cannot come back by the present invitation."""
    site.redis.sadd(former_leagues_of_key(player), league)
    _LEAVE(site.redis, slot_of(league), player, keep_out, msgspec.json.encode(played))
    drop_from_list(site, player, league)


def hand_over(site: Site, kept: str, gone: str) -> None:
    """Put ``kept`` in place of ``gone`` in every league, even if that exceeds the limit on a player's leagues."""

    def move(key: Callable[[str], str]) -> None:
        if leagues := texts(site.redis.smembers(key(gone))):
            site.redis.sadd(key(kept), *leagues)
            each(site, lambda league: _REPLACE(site.redis, slot_of(league), gone, kept, new_player_id()), leagues)

    each(site, move, (leagues_of_key, former_leagues_of_key))


def forget(site: Site, player: str) -> None:
    """Take the player out of every league. Their rows in past rankings stay, made anonymous."""

    def go(league: str) -> None:
        _LEAVE(site.redis, slot_of(league), player, "", "[]")
        _REPLACE(site.redis, slot_of(league), player, nameless := new_player_id(), nameless)

    each(site, go, ever_in(site, player))
    site.redis.delete(leagues_of_key(player), former_leagues_of_key(player))


def save_setting(site: Site, league: str, name: str, value: tuple[Plan | Latest, ...] | Options) -> None:
    _CHANGE(site.redis, slot_of(league), name, msgspec.json.encode(value))


def add_gathering(site: Site, league: str, kind: str, made: Latest, dropped: Sequence[Latest]) -> None:
    """Each has a field of its own, so that none is lost when two are made at once."""
    _CHANGE(site.redis, slot_of(league), f"{kind} {made.id}", made.made.isoformat())
    for old in dropped:
        site.redis.hdel(league_key(league), f"{kind} {old.id}")


def save_text(site: Site, league: str, name: Literal["name", "invitation", "owner"], value: str) -> None:
    _CHANGE(site.redis, slot_of(league), name, value)


def _written(member: Member) -> str:
    return f"{member.joined.timestamp()} {member.since}"
