"""Records that people follow live: a match's table, or a game night's room.

Each is a hash with the record and its revision, and is listed for every player whom it names.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from daily.storage.changes import CHANGES
from daily.storage.connection import Script
from daily.storage.lifetimes import with_margin
from daily.storage.replies import raws, scored, texts
from daily.storage.swapping import Command, compare_and_set
from daily.storage.together import Connected, each

LIFE = timedelta(days=30)
"""How long a record is kept after its last change."""
_OVER = -(2**32)
"""A list is scored by the time of each last change. Adding this sets apart those that are over."""

# KEYS: the record. ARGV: the time. A plain HSET would bring an expired record back, with no end to its life.
_SEE_HOST = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'host_seen', ARGV[1]) end
""")


# KEYS: a player's list. ARGV: a name, `_OVER`, and the time before which those that are over are surely gone.
_LIST_AS_OVER = Script("""
local changed = redis.call('ZSCORE', KEYS[1], ARGV[1])
if changed and tonumber(changed) > 0 then redis.call('ZINCRBY', KEYS[1], ARGV[2], ARGV[1]) end
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', ARGV[3] + ARGV[2])
""")


def listed(site: Connected, list_key: str) -> list[str]:
    """The names of the records that may name a player, the latest to change first."""
    rows = scored(site.redis.zrevrange(list_key, 0, -1, withscores=True))
    return [name for name, _ in sorted(rows, key=lambda row: (row[1] % -_OVER, row[0]), reverse=True)]


def under_way(site: Connected, list_key: str) -> list[str]:
    """Those of them that are not known to be over."""
    return texts(site.redis.zrevrangebyscore(list_key, "+inf", 0))


def over(site: Connected, list_key: str, skip: int, count: int) -> list[str]:
    return texts(site.redis.zrevrangebyscore(list_key, "(0", "-inf", skip, count))


def list_as_over(site: Connected, name: str, lists: Iterable[str], sure_now: datetime) -> None:
    """Until the record is next saved."""
    gone = int((sure_now - 2 * LIFE).timestamp())
    each(site, lambda list_key: _LIST_AS_OVER(site.redis, [list_key], name, _OVER, gone), lists)


def load(site: Connected, key: str) -> tuple[int, bytes] | None:
    revision, stored = raws(site.redis.hmget(key, ["revision", "record"]))
    return (int(revision), stored) if revision and stored else None


def revision(site: Connected, key: str) -> int:
    """0 for a record that is not there."""
    return int(site.redis.hget(key, "revision") or 0)


def save(site: Connected, key: str, loaded: int, record: bytes, lists: Iterable[str], now: datetime) -> bool:
    """Store the record as the revision after the one that was ``loaded``, unless it has changed since."""
    # Write the players' lists first. A crash can then leave an extra entry, which readers drop, but never miss one.
    pipeline = site.redis.pipeline(transaction=False)
    for listed_in in lists:
        pipeline.zadd(listed_in, {_name(key): now.timestamp()})
        pipeline.expire(listed_in, with_margin(LIFE))
    pipeline.execute()
    write = ("HSET", key, "revision", loaded + 1, "record", record)
    return _change(site, key, loaded, write, ("EXPIRE", key, with_margin(LIFE)))


def remove(site: Connected, key: str, loaded: int) -> bool:
    """Remove the record, unless it has changed since it was loaded."""
    return _change(site, key, loaded, ("DEL", key))


def see_host(site: Connected, key: str, now: datetime) -> None:
    _SEE_HOST(site.redis, [key], now.timestamp())


def host_seen(site: Connected, key: str) -> datetime | None:
    seen = site.redis.hget(key, "host_seen")
    return datetime.fromtimestamp(float(seen), UTC) if seen else None


def _change(site: Connected, key: str, loaded: int, *writes: Command) -> bool:
    """Publishing in the same step means that no crash can come between a change and its news."""
    expected = b"%d" % loaded if loaded else None
    return compare_and_set(site, ("HGET", key, "revision"), expected, [*writes, ("PUBLISH", CHANGES, _name(key))])


def _name(key: str) -> str:
    return key.partition("{")[2].removesuffix("}")
