"""A league's past, added up so that no page reads it all. It is only a cache, and is in no backup.

Whichever script changes the past drops it.
"""

from collections.abc import Mapping
from itertools import chain
from typing import TypeVar

import msgspec

from daily.features.leagues.store.keys import PRELUDE, slot_of, sums_key
from daily.features.leagues.values import League
from daily.site import Site
from daily.storage.connection import Script
from daily.storage.replies import raw

_Sum = TypeVar("_Sum")

# ARGV: the revision that they were worked out from, and then pairs of name and value.
_SAVE = Script(f"""{PRELUDE}
if revision() ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[5], unpack(ARGV, 2))
return 1
""")


def load(site: Site, league: str, name: str, kind: type[_Sum]) -> _Sum | None:
    stored = raw(site.redis.hget(sums_key(league), name))
    return msgspec.msgpack.decode(stored, type=kind) if stored else None


def save(site: Site, league: League, sums: Mapping[str, object]) -> bool:
    """False if the league has changed since it was loaded."""
    pairs = ((name, msgspec.msgpack.encode(value)) for name, value in sums.items())
    return bool(_SAVE(site.redis, slot_of(league.id), league.revision, *chain[str | bytes](*pairs)))
