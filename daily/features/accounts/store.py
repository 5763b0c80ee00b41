"""One-time codes, who a browser has just proved itself to be, and the merges that are under way."""

import hashlib
from datetime import datetime, timedelta
from typing import NamedTuple, cast

import msgspec

from daily.features.accounts import keys
from daily.storage.connection import Redis, Script


class Pass(NamedTuple):
    """The right to become a player, for a while."""

    token: str
    """Stands for the player."""
    device: str
    """The one that granted it, whose signing out ends it. Empty for a passkey."""
    until: datetime
    code: str = ""
    """The one that was typed for it, once that is used up."""


class Code(NamedTuple):
    code: str
    until: datetime


# KEYS: merges. ARGV: the player who goes, the one who stays, the time. Returns 0 if either is in another merge.
_BEGIN = Script("""
local merges = redis.call('HGETALL', KEYS[1])
for at = 1, #merges, 2 do
  local gone, kept = merges[at], string.match(merges[at + 1], '%S+')
  if gone == ARGV[1] and kept == ARGV[2] then return 1 end
  if gone == ARGV[1] or gone == ARGV[2] or kept == ARGV[1] or kept == ARGV[2] then return 0 end
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. ARGV[3])
""")


def save_code(redis: Redis, player: str, code: str, granted: Pass, life: timedelta) -> bool:
    """False if someone else has that code. It ends the player's last one."""
    if not redis.set(_key(code), msgspec.json.encode(granted), nx=True, ex=life):
        return False
    drop_code(redis, player)
    redis.set(keys.code_of(player), msgspec.json.encode(Code(code, granted.until)), ex=life)
    return True


def code_of(redis: Redis, player: str) -> Code | None:
    stored = cast(bytes | None, redis.get(keys.code_of(player)))
    return None if stored is None else msgspec.json.decode(stored, type=Code)


def unused_code(redis: Redis, code: str) -> Pass | None:
    return _pass(redis.get(_key(code)))


def drop_code(redis: Redis, player: str) -> None:
    if last := code_of(redis, player):
        redis.delete(_key(last.code))
        redis.delete(keys.code_of(player))


def take_code(redis: Redis, code: str) -> Pass | None:
    return _pass(redis.getdel(_key(code)))


def save_arrival(redis: Redis, device: str, granted: Pass, life: timedelta) -> None:
    redis.set(keys.arrival(device), msgspec.json.encode(granted), ex=life)


def arrival(redis: Redis, device: str) -> Pass | None:
    return _pass(redis.get(keys.arrival(device)))


def end_arrival(redis: Redis, device: str, soon: timedelta) -> None:
    redis.expire(keys.arrival(device), soon, lt=True)


def begin_merge(redis: Redis, kept: str, gone: str, now: datetime) -> bool:
    return bool(_BEGIN(redis, [keys.MERGES], gone, kept, now.isoformat()))


def merges(redis: Redis) -> list[tuple[str, str, datetime]]:
    """Who stays, who goes, and when it began."""
    found = (
        (gone.decode(), *rest.decode().split())
        for gone, rest in cast(dict[bytes, bytes], redis.hgetall(keys.MERGES)).items()
    )
    return [(kept, gone, datetime.fromisoformat(began)) for gone, kept, began in found]


def end_merge(redis: Redis, gone: str) -> None:
    redis.hdel(keys.MERGES, gone)


def _key(code: str) -> str:
    return keys.code(hashlib.sha256(code.encode()).hexdigest()[:32])


def _pass(stored: object) -> Pass | None:
    return None if stored is None else msgspec.json.decode(cast(bytes, stored), type=Pass)
