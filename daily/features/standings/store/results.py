"""Each player's result for every date that counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import cast

from daily.features.standings import keys
from daily.puzzle import calendar
from daily.storage.connection import Redis


@dataclass(frozen=True, slots=True)
class Result:
    score: int
    assisted: bool
    bid: int
    made: bool
    """Whether the player's Nil was made or, after any other bid, the side's contract."""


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


def forget(redis: Redis, player: str) -> None:
    redis.delete(keys.results(player))


def _field(on: date) -> str:
    return str(calendar.number(on))


@lru_cache(maxsize=4096)
def _decode(packed: bytes) -> Result:
    score, assisted, bid, made = map(int, packed.split())
    return Result(score, bool(assisted), bid, bool(made))
