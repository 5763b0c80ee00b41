"""A player's own record: a name, and a result for each date that counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from daily.puzzle import calendar
from daily.store.connection import Redis
from daily.store.keys import players as keys


@dataclass(frozen=True, slots=True)
class Result:
    score: int
    assisted: bool
    bid: int
    made: bool
    """Whether the player's Nil was made or, after any other bid, the side's contract."""


def names(redis: Redis, players: Sequence[str]) -> list[str | None]:
    """The names that the players have chosen, or None for one who has not."""
    pipeline = redis.pipeline(transaction=False)
    for player in players:
        pipeline.hget(keys.player(player), "name")
    return [None if name is None else name.decode() for name in pipeline.execute()]


def set_name(redis: Redis, player: str, name: str) -> None:
    redis.hset(keys.player(player), "name", name)


def add_result(redis: Redis, player: str, on: date, result: Result) -> None:
    """Adding a date again changes nothing."""
    packed = f"{result.score} {result.assisted:d} {result.bid} {result.made:d}"
    redis.hsetnx(keys.results(player), str(calendar.number(on)), packed)


def results(redis: Redis, player: str) -> dict[date, Result]:
    """Oldest first."""
    found = {}
    for number, packed in cast(dict[bytes, bytes], redis.hgetall(keys.results(player))).items():
        score, assisted, bid, made = map(int, packed.split())
        found[calendar.date_of(int(number))] = Result(score, bool(assisted), bid, bool(made))
    return dict(sorted(found.items()))
