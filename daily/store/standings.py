"""A day's standings: an index that follows from the finished games."""

from datetime import date
from typing import cast

from daily.store.connection import Redis, Script
from daily.store.keys import standings as keys

# KEYS: board, histogram. ARGV: player, score. Entering a player again changes nothing.
_ENTER = Script("""
if redis.call('ZADD', KEYS[1], 'NX', ARGV[2], ARGV[1]) == 0 then return 0 end
redis.call('HINCRBY', KEYS[2], ARGV[2], 1)
return 1
""")


def enter(redis: Redis, on: date, player: str, score: int) -> None:
    _ENTER(redis, [keys.board(on), keys.histogram(on)], player, score)


def histogram(redis: Redis, on: date) -> dict[int, int]:
    """How many players made each score."""
    counts = cast(dict[bytes, bytes], redis.hgetall(keys.histogram(on)))
    return {int(score): int(count) for score, count in counts.items()}


def score_of(redis: Redis, on: date, player: str) -> int | None:
    score = redis.zscore(keys.board(on), player)
    return None if score is None else int(score)


def rows(redis: Redis, on: date, start: int, count: int) -> list[tuple[str, int]]:
    """Players and their scores, best first, from that place on."""
    found = redis.zrevrange(keys.board(on), start, start + count - 1, withscores=True)
    return [(player.decode(), int(score)) for player, score in cast(list[tuple[bytes, float]], found)]
