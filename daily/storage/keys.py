"""Keys of the site as a whole."""

import hashlib
import zlib
from typing import NamedTuple

FORMAT = "site:format"
RECORDS_PACKED = "site:records-packed"
CLOCK = "site:clock"
UPGRADED = "jobs:upgraded"


def secret(name: str) -> str:
    return f"site:secret:{name}"


class LaneKeys(NamedTuple):
    waiting: str
    held: str
    states: str
    bell: str


def lane(name: str) -> LaneKeys:
    return LaneKeys(*(f"jobs:{{{name}}}:{part}" for part in LaneKeys._fields))


def answer(job: bytes) -> str:
    return f"jobs:answer:{hashlib.sha256(job).hexdigest()[:32]}"


def answers(kind: str) -> str:
    return f"jobs:answers:{kind}"


def limit(name: str, who: str, window: int) -> str:
    return f"limit:{name}:{who}:{window}"


def allowance(who: str) -> tuple[str, str]:
    return f"limit:bytes:{{{who}}}", f"limit:bytes:{{{who}}}:paid"


# What a backup leaves out.
FLEETING = ("jobs:", "judged:", "limit:", "signing-in:", "status:", "sums:")


def deleted(player: str) -> str:
    """Named by a hash, so that the id itself is gone."""
    return f"deleted:{hashlib.sha256(player.encode()).hexdigest()[:24]}"


def devices(player: str) -> str:
    return f"devices:{{{player}}}"


def record(player: str) -> str:
    return f"record:{{{player}}}"


def aside(player: str) -> str:
    return f"aside:{{{player}}}"


# Part of the stored format: a day's games and an event's entries are spread over this many slots.
SHARDS = range(32)


def shard_of(player: str) -> int:
    return zlib.crc32(player.encode()) % len(SHARDS)
