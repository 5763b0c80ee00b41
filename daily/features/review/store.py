"""A cache of what has been judged, and the accuracy of each player's first games, which lasts.

The cache is a fixed number of short lists, and a name picks one. A full list drops its oldest entry, so the cache can
never outgrow them. Losing any of it costs only the time to judge again.
"""

import zlib
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from daily.deals import calendar
from daily.features.review.values import Accuracy
from daily.site import Site
from daily.storage.connection import Script, if_there_is_room
from daily.storage.record import ByDay

CACHE_LIFE = timedelta(hours=12)
LISTS, LENGTH = 2048, 16
"""Room for what 20,000 players reach in a day. With lists of one, names would push each other out long before that."""

# KEYS: a list. ARGV: the entry, the last place in the list, seconds to keep it.
_CACHE = Script("""
redis.call('LPUSH', KEYS[1], ARGV[1])
redis.call('LTRIM', KEYS[1], 0, ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3])
""")


def judged_key(name: str) -> str:
    return f"judged:list:{zlib.crc32(name.encode()) % LISTS}"


def former_key(player: str) -> str:
    return f"accuracy:{{{player}}}"


_ACCURACIES = ByDay("a", 5, former_key, lambda words: Accuracy.from_words(words).to_bytes())


def cached(site: Site, names: Sequence[str]) -> list[bytes | None]:
    pipeline = site.redis.pipeline(transaction=False)
    for name in names:
        pipeline.lrange(judged_key(name), 0, -1)
    found = dict(entry.split(b" ", 1) for entries in pipeline.execute() for entry in entries)
    return [found.get(name.encode()) for name in names]


def cache(site: Site, name: str, value: bytes) -> None:
    with if_there_is_room():
        _CACHE(
            site.redis, [judged_key(name)], name.encode() + b" " + value, LENGTH - 1, int(CACHE_LIFE.total_seconds())
        )


def load(site: Site, player: str, on: date) -> Accuracy | None:
    found = _ACCURACIES.on(site, [player], [calendar.number(on)])[player]
    return next(map(Accuracy.from_bytes, found.values()), None)


def load_all(site: Site, player: str) -> Mapping[date, Accuracy]:
    """Oldest first."""
    stored = _ACCURACIES.all(site, player)
    return {calendar.date_of(number): Accuracy.from_bytes(packed) for number, packed in stored.items()}


def values_on(site: Site, players: Sequence[str], dates: Sequence[date]) -> dict[str, dict[date, int]]:
    numbered = {calendar.number(on): on for on in dates}
    return {
        player: {numbered[number]: packed[0] for number, packed in days.items()}
        for player, days in _ACCURACIES.on(site, players, numbered).items()
    }


def drop(site: Site, player: str, on: date) -> None:
    _ACCURACIES.remove(site, player, calendar.number(on))


def count(site: Site, player: str) -> int:
    return _ACCURACIES.count(site, player)


def keep(site: Site, player: str, on: date, accuracy: Accuracy) -> None:
    """Store the accuracy unless the game has one, so that a later release's coach never changes it."""
    _ACCURACIES.add(site, player, calendar.number(on), accuracy.to_bytes())


def move_in(site: Site, player: str) -> None:
    _ACCURACIES.move_in(site, player)


def forget(site: Site, player: str) -> None:
    _ACCURACIES.forget(site, player)
