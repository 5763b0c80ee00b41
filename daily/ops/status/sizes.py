"""The store's size by kind of data, from a sample of its keys."""

import random
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, islice
from statistics import fmean
from typing import Any

from daily.site import Site
from daily.storage.connection import Redis, ResponseError, primaries
from daily.storage.keys import FLEETING
from daily.storage.kvrocks import Kvrocks
from daily.storage.replies import raws
from daily.storage.together import each

MOST_KEYS = 100_000
"""How many of a Redis's keys are looked at."""
PAGE = 2000
WEIGHED = 60
"""How many keys of each form are weighed."""

# By a key's first word. One that is not here is listed under that word.
_KINDS = {
    "games": "games pending sealed doubted replay aside",
    "standings": "board histogram bids lines final totals",
    "players": "player record results accuracy progress friends devices recovery passkey passkeys deleted merges "
    "deletions",
    "deals": "day days solution",
    "puzzles": "puzzles solver retry mistakes",
    "leagues": "league leagues members removed weeks seasons sums winners",
    "matches": "table tables matches night nights",
    "events": "contest contests entries",
    "reminders": "subscription subscriptions outbox outboxes",
    "caches and jobs": " ".join(prefix.partition(":")[0] for prefix in (*FLEETING, "site")),
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_LETTERS = string.ascii_letters + string.digits + "-_:{}/. "

_Sample = Iterator[tuple[bytes, float]]
"""Keys, each with how many it stands for."""


def by_kind(site: Site) -> Counter[str]:
    """Bytes of memory in Redis. In Kvrocks, and where MEMORY is forbidden, the bytes of the keys and their contents."""
    chance, on_disk = random.Random(0), isinstance(site.redis, Kvrocks)
    forms: defaultdict[tuple[bytes, bytes], dict[bytes, float]] = defaultdict(dict)
    for key, stands_for in _in_order(site, "", chance) if on_disk else _shuffled(site.redis):
        # Such as `games` and `:packed`. Keys of one form are alike, so a few tell the size of all.
        forms[key.partition(b":")[0], b"".join(re.findall(rb"\}(:[a-z]+)", key))][key] = stands_for
    weigh = partial(_contents if on_disk or not _tells_memory(site.redis) else _memory, site.redis)
    sizes: Counter[str] = Counter()
    for (word, _), keys in forms.items():
        counts = list(accumulate(keys.values()))
        few = list(keys) if len(keys) <= WEIGHED else chance.choices(list(keys), cum_weights=counts, k=WEIGHED)
        name = word.decode(errors="replace")
        sizes[_KIND_OF.get(name, f"{name!a:.20}")] += round(counts[-1] * fmean(each(site, weigh, few)))
    return sizes


def _shuffled(redis: Redis) -> _Sample:
    """Redis lists its keys in the order of their hashes, so the first are a fair sample."""
    servers = primaries(redis)
    for server in servers:
        keys = list(islice(server.scan_iter(count=PAGE), most := MOST_KEYS // len(servers)))
        stands_for = server.dbsize() / most if len(keys) == most else 1
        yield from ((key, stands_for) for key in keys)


def _in_order(site: Site, start: str, chance: random.Random) -> _Sample:
    """Kvrocks lists its keys in order, and does not count them.

    So those that overflow a page are split by their next letter. Inside a random id, two letters stand for all.
    """
    more, keys = site.redis.scan(match=f"{start}*", count=PAGE)
    if not more:
        yield from ((key, 1) for key in raws(keys))
        return
    pages = each(site, lambda letter: site.redis.scan(match=f"{start}{letter}*", count=1)[1], _LETTERS)
    letters = [letter for letter, page in zip(_LETTERS, pages, strict=True) if page]
    followed = chance.sample(letters, 2) if ":" in start and len(letters) > len(string.digits) else letters
    for letter in followed:
        for key, stands_for in _in_order(site, start + letter, chance):
            yield key, stands_for * len(letters) / len(followed)


def _tells_memory(redis: Redis) -> bool:
    try:
        redis.memory_usage("any")
    except ResponseError:
        return False
    return True


def _memory(redis: Redis, key: bytes) -> float:
    return redis.memory_usage(key, samples=30) or 0


def _contents(redis: Redis, key: bytes) -> float:
    """Kvrocks's own MEMORY USAGE counts whole blocks, and so says that most keys take nothing."""
    match redis.type(key):
        case b"hash":
            count, parts = redis.hlen(key), [sum(map(len, pair)) for pair in _some(redis.hscan, key).items()]
        case b"set":
            count, parts = redis.scard(key), list(map(len, _some(redis.sscan, key)))
        case b"zset":
            count, parts = redis.zcard(key), [len(member) + 8 for member, _ in _some(redis.zscan, key)]
        case b"string":
            count, parts = 1, [redis.strlen(key)]
        case _:
            count, parts = 0, []
    return len(key) + count * fmean(parts or [0])


def _some(scan: Callable[..., Any], key: bytes) -> Any:
    return scan(key, count=50)[1]
