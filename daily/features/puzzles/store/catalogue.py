"""The puzzles that the site has mined, and the rating of every puzzle, with an index by theme."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from daily.features.puzzles.store.packed import pack_puzzle
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import raw, scored, texts
from daily.storage.swapping import Command, compare_and_set
from daily.trainer.puzzle import Heading, Puzzle
from daily.trainer.rating import HIGHEST, LOWEST, Rating
from daily.trainer.themes import Theme

# KEYS: mined, the theme's index. ARGV: id, puzzle, rating, limit.
_ADD = Script("""
if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[4]) or redis.call('ZADD', KEYS[2], 'NX', ARGV[3], ARGV[1]) == 0 then
  return 0
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
""")


MINED = "puzzles:{stock}:mined"
RATINGS = "puzzles:{stock}:ratings"
STOCKED = "puzzles:{stock}:stocked"


def by_rating_key(theme: str) -> str:
    return f"puzzles:{{stock}}:{theme}"


def is_indexed(site: Site, starting_set: str) -> bool:
    return site.redis.get(STOCKED) == starting_set.encode()


def index(site: Site, starting_set: str, headings: Iterable[Heading]) -> None:
    """A puzzle that is there already keeps its rating."""
    by_theme: dict[Theme, dict[str, int]] = defaultdict(dict)
    for heading in headings:
        by_theme[heading.theme][heading.id] = heading.rating
    for theme, ratings in by_theme.items():
        site.redis.zadd(by_rating_key(theme), ratings, nx=True)
    site.redis.set(STOCKED, starting_set)


def add(site: Site, puzzle: Puzzle, limit: int) -> bool:
    keys = [MINED, by_rating_key(puzzle.theme)]
    return bool(_ADD(site.redis, keys, puzzle.id, pack_puzzle(puzzle), puzzle.rating, limit))


def mined(site: Site, puzzle: str) -> bytes | None:
    return raw(site.redis.hget(MINED, puzzle))


def mined_count(site: Site) -> int:
    return site.redis.hlen(MINED)


def around(site: Site, theme: Theme, rating: float, count: int) -> list[tuple[str, float]]:
    """That many on each side of a rating."""
    key, pipeline = by_rating_key(theme), site.redis.pipeline(transaction=False)
    pipeline.zrangebyscore(key, rating, "+inf", 0, count, withscores=True)
    pipeline.zrevrangebyscore(key, f"({rating}", "-inf", 0, count, withscores=True)
    return [row for side in pipeline.execute() for row in scored(side)]


def rating(site: Site, puzzle: str) -> Rating | None:
    """None until somebody has tried it."""
    return _read_rating(raw(site.redis.hget(RATINGS, puzzle)))


def rate(site: Site, puzzle: str, theme: Theme, edit: Callable[[Rating | None], Rating]) -> None:
    """Edit the puzzle's rating, retrying if another request changes it meanwhile."""
    while True:
        new = edit(_read_rating(stored := raw(site.redis.hget(RATINGS, puzzle))))
        writes: list[Command] = [
            ("HSET", RATINGS, puzzle, msgspec.json.encode(new)),
            ("ZADD", by_rating_key(theme), new.value, puzzle),
        ]
        if compare_and_set(site, ("HGET", RATINGS, puzzle), stored, writes):
            return


def overflowed(site: Site) -> list[str]:
    return texts(puzzle for puzzle, stored in site.redis.hscan_iter(RATINGS, count=1000) if not _read_rating(stored))


def _read_rating(stored: bytes | None) -> Rating | None:
    """None if there is no rating, or if it was stored before ratings had bounds and had overflowed."""
    with suppress(msgspec.ValidationError):  # Infinity was written as null.
        if stored and LOWEST <= (found := msgspec.json.decode(stored, type=Rating)).value <= HIGHEST:
            return found
    return None
