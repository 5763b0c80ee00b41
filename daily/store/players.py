"""A player's own record: a name, a recovery token, and a result for each date that counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import cast

from daily.puzzle import calendar
from daily.store.connection import Redis, Script
from daily.store.keys import players as keys

# A day longer than a browser keeps the cookie.
_DELETION_REMEMBERED = timedelta(days=401)


@dataclass(frozen=True, slots=True)
class Result:
    score: int
    assisted: bool
    bid: int
    made: bool
    """Whether the player's Nil was made or, after any other bid, the side's contract."""


# KEYS: player. ARGV: name. Returns 0 when the player's name has been hidden.
_SET_NAME = Script("""
if redis.call('HEXISTS', KEYS[1], 'hidden') == 1 then return 0 end
redis.call('HSET', KEYS[1], 'name', ARGV[1])
return 1
""")

# KEYS: player. ARGV: the new token, the one that it is to replace ('' for none). Returns whichever is now unused.
_SWAP_RECOVERY = Script("""
local old = redis.call('HGET', KEYS[1], 'recovery')
if (old or '') ~= ARGV[2] then return ARGV[1] end
redis.call('HSET', KEYS[1], 'recovery', ARGV[1])
return old
""")


def names(redis: Redis, players: Sequence[str]) -> list[str | None]:
    """The names that the players have chosen, or None for one who has not or whose name is hidden."""
    pipeline = redis.pipeline(transaction=False)
    for player in players:
        pipeline.hmget(keys.player(player), ["name", "hidden"])
    return [None if name is None or hidden else name.decode() for name, hidden in pipeline.execute()]


def set_name(redis: Redis, player: str, name: str) -> bool:
    """False, changing nothing, while the player's name is hidden."""
    return bool(_SET_NAME(redis, [keys.player(player)], name))


def is_hidden(redis: Redis, player: str) -> bool:
    return bool(redis.hexists(keys.player(player), "hidden"))


def set_hidden(redis: Redis, player: str, hidden: bool) -> None:
    if hidden:
        redis.hset(keys.player(player), "hidden", "1")
    else:
        redis.hdel(keys.player(player), "hidden")


def add_result(redis: Redis, player: str, on: date, result: Result) -> None:
    """Adding a date again changes nothing."""
    redis.hsetnx(keys.results(player), _field(on), f"{result.score} {result.assisted:d} {result.bid} {result.made:d}")


def remove_result(redis: Redis, player: str, on: date) -> None:
    redis.hdel(keys.results(player), _field(on))


def results(redis: Redis, player: str) -> dict[date, Result]:
    """Oldest first."""
    stored = cast(dict[bytes, bytes], redis.hgetall(keys.results(player)))
    return dict(sorted((calendar.date_of(int(number)), _decode(packed)) for number, packed in stored.items()))


def results_on(redis: Redis, players: Sequence[str], dates: Sequence[date]) -> dict[str, dict[date, Result]]:
    """Each of the players' results on those dates."""
    if not dates:
        return {player: {} for player in players}
    pipeline, fields = redis.pipeline(transaction=False), [_field(on) for on in dates]
    for player in players:
        pipeline.hmget(keys.results(player), fields)
    return {
        player: {on: _decode(packed) for on, packed in zip(dates, found, strict=True) if packed}
        for player, found in zip(players, pipeline.execute(), strict=True)
    }


def recovery_token(redis: Redis, player: str) -> str | None:
    return _text(redis.hget(keys.player(player), "recovery"))


def set_recovery_token(redis: Redis, player: str, token: str, replacing: str) -> None:
    """Changes nothing unless the player's token is the one being replaced, or empty for none."""
    redis.set(keys.recovery(token), player)
    if unused := _text(_SWAP_RECOVERY(redis, [keys.player(player)], token, replacing)):
        redis.delete(keys.recovery(unused))


def recovered_by(redis: Redis, token: str) -> str | None:
    player = _text(redis.get(keys.recovery(token)))
    # The player's record decides, since a crash may have left a replaced token's key behind.
    return player if player and recovery_token(redis, player) == token else None


def forget(redis: Redis, player: str) -> None:
    if token := recovery_token(redis, player):
        redis.delete(keys.recovery(token))
    redis.delete(keys.player(player), keys.results(player))


def mark_deleted(redis: Redis, player: str) -> None:
    redis.set(keys.deleted(player), 1, ex=_DELETION_REMEMBERED)


def is_deleted(redis: Redis, player: str) -> bool:
    return bool(redis.exists(keys.deleted(player)))


def _field(on: date) -> str:
    return str(calendar.number(on))


@lru_cache(maxsize=4096)
def _decode(packed: bytes) -> Result:
    score, assisted, bid, made = map(int, packed.split())
    return Result(score, bool(assisted), bid, bool(made))


def _text(stored: object) -> str | None:
    return None if stored is None else cast(bytes, stored).decode()
