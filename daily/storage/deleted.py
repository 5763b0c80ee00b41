"""The players who have deleted themselves, so that a cookie on another device cannot bring one back."""

from datetime import timedelta

from daily.storage import keys
from daily.storage.connection import Redis

# A day longer than a browser keeps the cookie.
_DELETION_REMEMBERED = timedelta(days=401)


def mark_deleted(redis: Redis, player: str) -> None:
    redis.set(keys.deleted(player), 1, ex=_DELETION_REMEMBERED)


def is_deleted(redis: Redis, player: str) -> bool:
    return bool(redis.exists(keys.deleted(player)))
