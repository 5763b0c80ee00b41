"""What the clock said when dates were last looked over."""

from datetime import datetime
from typing import NamedTuple, cast

from daily.storage import keys
from daily.storage.connection import Redis


class Readings(NamedTuple):
    believed: datetime
    doubted: datetime | None
    """The first since a gap, until a later one confirms it."""


def load(redis: Redis) -> Readings | None:
    if (stored := cast(bytes | None, redis.get(keys.CLOCK))) is None:
        return None
    believed, *doubted = map(datetime.fromisoformat, stored.decode().split())
    return Readings(believed, doubted[0] if doubted else None)


def save(redis: Redis, readings: Readings) -> None:
    redis.set(keys.CLOCK, " ".join(reading.isoformat() for reading in readings if reading))
