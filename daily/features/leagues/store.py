"""Leagues: their members, settings, finished weeks, seasons and matches, and each player's list of them.

A league and a player's list are in different slots. The league is the truth: the list is written before joining and
after leaving, so a crash can only leave it with an entry too many.
"""

import json
from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import IntEnum
from typing import NamedTuple, TypeVar, cast

import msgspec

from daily.features.leagues import keys
from daily.puzzle.match_options import Options
from daily.puzzle.seasons import Plan
from daily.storage.connection import Redis, Script, keys_like

_Setting = TypeVar("_Setting")


class Latest(NamedTuple):
    """A table or a challenge of the league's."""

    id: str
    made: datetime


class LeagueMatch(NamedTuple):
    ended: datetime
    members: list[str | None]
    """By seat. None is a bot, a guest, or one who has left."""
    winner: int | None


@dataclass(frozen=True, kw_only=True)
class League:
    id: str
    name: str
    owner: str
    invitation: str
    founded: date
    members: dict[str, datetime]
    """When each joined."""
    plans: tuple[Plan, ...]
    options: Options
    """For its tables."""
    table: Latest | None
    challenges: tuple[Latest, ...]


@dataclass(frozen=True)
class Win:
    """How a week ended. Nobody played if there are no winners."""

    winners: tuple[str | None, ...]
    """None stands for one who has left."""
    total: float


WeekRows = list[tuple[str | None, float]]
"""Members and their totals, best first. None stands for one who has left."""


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

# In the scripts below, KEYS: league, members, removed, winners, weeks, seasons, matches.
# ARGV: owner, name, invitation, date, time, plans. Making a league again changes nothing.
_CREATE = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then return end
redis.call('HSET', KEYS[1], 'owner', ARGV[1], 'name', ARGV[2], 'invitation', ARGV[3], 'founded', ARGV[4],
  'plans', ARGV[6])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[5])
""")

# ARGV: player, their handle, invitation, time, limit. Returns a `Joining`.
_JOIN = Script("""
if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return 0 end
if redis.call('HGET', KEYS[1], 'invitation') ~= ARGV[3] then return 1 end
if redis.call('SISMEMBER', KEYS[3], ARGV[2]) == 1 then return 2 end
if redis.call('HLEN', KEYS[2]) >= tonumber(ARGV[5]) then return 3 end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[4])
return 0
""")

# ARGV: player, the handle to keep out ('' for none). The longest-standing member inherits; the last one ends it.
_LEAVE = Script("""
if redis.call('HDEL', KEYS[2], ARGV[1]) == 0 then return end
local members = redis.call('HGETALL', KEYS[2])
if #members == 0 then return redis.call('DEL', KEYS[1], KEYS[3], unpack(KEYS, 4)) end
if ARGV[2] ~= '' then redis.call('SADD', KEYS[3], ARGV[2]) end
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then
  local heir = 1
  for at = 3, #members, 2 do
    if tonumber(members[at + 1]) < tonumber(members[heir + 1]) then heir = at end
  end
  redis.call('HSET', KEYS[1], 'owner', members[heir])
end
for _, key in ipairs({unpack(KEYS, 4)}) do
  local weeks = redis.call('HGETALL', key)
  for at = 1, #weeks, 2 do
    local week = weeks[at + 1]
    local from, to = string.find(week, '"' .. ARGV[1] .. '"', 1, true)
    if from then redis.call('HSET', key, weeks[at], week:sub(1, from - 1) .. 'null' .. week:sub(to + 1)) end
  end
end
""")

# ARGV: a member, and the player who takes their place. Where a ranking has both, the lower is left as a former member.
_HAND_OVER = Script("""
local joined = redis.call('HGET', KEYS[2], ARGV[1])
if not joined then return end
local own = redis.call('HGET', KEYS[2], ARGV[2])
if not own or tonumber(joined) < tonumber(own) then redis.call('HSET', KEYS[2], ARGV[2], joined) end
redis.call('HDEL', KEYS[2], ARGV[1])
if redis.call('HGET', KEYS[1], 'owner') == ARGV[1] then redis.call('HSET', KEYS[1], 'owner', ARGV[2]) end
for _, key in ipairs({unpack(KEYS, 4)}) do
  local fields = redis.call('HGETALL', key)
  for at = 1, #fields, 2 do
    local named = false
    local value = string.gsub(fields[at + 1], '"([^"]*)"', function(id)
      if id ~= ARGV[1] and id ~= ARGV[2] then return end
      if named then return 'null' end
      named = true
      return '"' .. ARGV[2] .. '"'
    end)
    if named then redis.call('HSET', key, fields[at], value) end
  end
end
""")

# ARGV: which of the keys, a field, its value.
_WRITE_ONCE = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSETNX', KEYS[tonumber(ARGV[1])], ARGV[2], ARGV[3]) end
""")

# ARGV: field, value. A new invitation is open to those who were removed.
_CHANGE = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
if ARGV[1] == 'invitation' then redis.call('DEL', KEYS[3]) end
""")

# ARGV: week, its winners, its ranking. A week is written once, but format 1 kept no ranking.
_FINISH_WEEK = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then return end
local first = redis.call('HSETNX', KEYS[4], ARGV[1], ARGV[2]) == 1
redis.call(first and 'HSET' or 'HSETNX', KEYS[5], ARGV[1], ARGV[3])
""")


def load(redis: Redis, league: str) -> League | None:
    pipeline = redis.pipeline(transaction=False)
    pipeline.hgetall(keys.league(league))
    pipeline.hgetall(keys.members(league))
    fields, members = pipeline.execute()
    if not fields or not members:
        return None

    def setting(name: str, kind: type[_Setting]) -> _Setting | None:
        return msgspec.json.decode(fields[name.encode()], type=kind | None) if name.encode() in fields else None

    founded = date.fromisoformat(fields[b"founded"].decode())
    return League(
        id=league,
        name=fields[b"name"].decode(),
        owner=fields[b"owner"].decode(),
        invitation=fields[b"invitation"].decode(),
        founded=founded,
        members={player.decode(): datetime.fromtimestamp(float(time), UTC) for player, time in members.items()},
        # A league of format 1 has no plans, and keeps the site's matchpoints.
        plans=setting("plans", tuple[Plan, ...]) or (Plan(founded, None, among_members=False),),
        options=setting("options", Options) or Options(),
        table=setting("table", Latest),
        challenges=setting("challenges", tuple[Latest, ...]) or (),
    )


def listed(redis: Redis, player: str) -> list[str]:
    return [league.decode() for league in cast(set[bytes], redis.smembers(keys.leagues_of(player)))]


def add_to_list(redis: Redis, player: str, league: str, limit: int) -> bool:
    return bool(_LIST(redis, [keys.leagues_of(player)], league, limit))


def drop_from_list(redis: Redis, player: str, league: str) -> None:
    redis.srem(keys.leagues_of(player), league)


def create(redis: Redis, league: str, owner: str, name: str, invitation: str, now: datetime, plan: Plan) -> None:
    plans = msgspec.json.encode([plan])
    _CREATE(redis, _slot(league), owner, name, invitation, now.date().isoformat(), now.timestamp(), plans)


def join(redis: Redis, league: str, player: str, handle: str, invitation: str, now: datetime, limit: int) -> Joining:
    return Joining(_JOIN(redis, _slot(league), player, handle, invitation, now.timestamp(), limit))


def leave(redis: Redis, league: str, player: str, keep_out: str = "") -> None:
    """With ``keep_out``, the player of that handle cannot come back by the present invitation."""
    _LEAVE(redis, _slot(league), player, keep_out)
    drop_from_list(redis, player, league)


def hand_over(redis: Redis, league: str, kept: str, gone: str) -> None:
    _HAND_OVER(redis, _slot(league), gone, kept)


def save_setting(
    redis: Redis, league: str, name: str, value: tuple[Plan | Latest, ...] | Options | Latest | None
) -> None:
    _CHANGE(redis, _slot(league), name, msgspec.json.encode(value))


def rename(redis: Redis, league: str, name: str) -> None:
    _CHANGE(redis, _slot(league), "name", name)


def set_invitation(redis: Redis, league: str, invitation: str) -> None:
    _CHANGE(redis, _slot(league), "invitation", invitation)


def wins(redis: Redis, league: str) -> dict[date, Win]:
    """By the week's Monday."""
    stored = cast(dict[bytes, bytes], redis.hgetall(keys.winners(league)))
    ended = {date.fromisoformat(monday.decode()): json.loads(win) for monday, win in stored.items()}
    return {monday: Win(tuple(winners), total) for monday, (winners, total) in ended.items()}


def weeks_with_rows(redis: Redis, league: str) -> set[date]:
    return {date.fromisoformat(monday.decode()) for monday in cast(list[bytes], redis.hkeys(keys.weeks(league)))}


def week_rows(redis: Redis, league: str, monday: date) -> WeekRows:
    stored = cast(bytes | None, redis.hget(keys.weeks(league), monday.isoformat()))
    return [(member, total) for member, total in json.loads(stored or "[]")]


def finish_week(redis: Redis, league: str, monday: date, win: Win, rows: WeekRows) -> None:
    _FINISH_WEEK(redis, _slot(league), monday.isoformat(), json.dumps([win.winners, win.total]), json.dumps(rows))


def finished_seasons(redis: Redis, league: str) -> dict[date, WeekRows]:
    """By their last dates."""
    stored = cast(dict[bytes, bytes], redis.hgetall(keys.seasons(league)))
    return {
        date.fromisoformat(last.decode()): msgspec.json.decode(rows, type=WeekRows) for last, rows in stored.items()
    }


def finish_season(redis: Redis, league: str, last: date, rows: WeekRows) -> None:
    _WRITE_ONCE(redis, _slot(league), 6, last.isoformat(), json.dumps(rows))


def matches(redis: Redis, league: str) -> dict[str, LeagueMatch]:
    """By table, the earliest first."""
    stored = cast(dict[bytes, bytes], redis.hgetall(keys.matches(league)))
    found = ((table.decode(), msgspec.json.decode(match, type=LeagueMatch)) for table, match in stored.items())
    return dict(sorted(found, key=lambda row: row[1].ended))


def has_match(redis: Redis, league: str, table: str) -> bool:
    return bool(redis.hexists(keys.matches(league), table))


def add_match(redis: Redis, league: str, table: str, match: LeagueMatch, limit: int) -> None:
    _WRITE_ONCE(redis, _slot(league), 7, table, msgspec.json.encode(match))
    if redis.hlen(keys.matches(league)) > limit:
        redis.hdel(keys.matches(league), *list(matches(redis, league))[:-limit])


def forget_seasons(redis: Redis, since: date) -> None:
    """In every league, those that end on that date or later."""
    for key in keys_like(redis, keys.seasons("*")):
        if late := [last for last in cast(list[bytes], redis.hkeys(key)) if last.decode() >= since.isoformat()]:
            redis.hdel(key, *late)


def forget_weeks(redis: Redis, mondays: set[date]) -> None:
    """In every league. A week without winners is worked out again, ranking and all, once it is over."""
    for key in keys_like(redis, keys.winners("*")):
        redis.hdel(key, *(monday.isoformat() for monday in mondays))


def _slot(league: str) -> list[str]:
    parts = keys.league, keys.members, keys.removed, keys.winners, keys.weeks, keys.seasons, keys.matches
    return [key(league) for key in parts]
