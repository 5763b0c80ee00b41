"""The dates whose deal somebody is waiting for."""

from datetime import date
from typing import cast

from daily.features.days import keys
from daily.storage.connection import Redis, Script

LIMIT = 8
"""A waiting page asks again and again, so it is soon back on the list if a crawler has pushed it off."""
_SECONDS = 120

# KEYS: the list. ARGV: the date, its urgency, the list's limit and its seconds to live.
_ADD = Script("""
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3])
return redis.call('EXPIRE', KEYS[1], ARGV[4])
""")


def add(redis: Redis, on: date, urgency: float) -> None:
    _ADD(redis, [keys.AWAITED], on.isoformat(), urgency, LIMIT, _SECONDS)


def most_urgent(redis: Redis) -> date | None:
    dates = cast(list[bytes], redis.zrange(keys.AWAITED, -1, -1))
    return date.fromisoformat(dates[0].decode()) if dates else None


def remove(redis: Redis, on: date) -> None:
    redis.zrem(keys.AWAITED, on.isoformat())


def has_deal(redis: Redis, on: date) -> bool:
    """For supervising processes, into which `days.load` would bring Numba."""
    return bool(redis.exists(keys.day(on)))
