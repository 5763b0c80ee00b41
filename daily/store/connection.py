"""Connecting to Redis, and running scripts on it."""

import hashlib
from collections.abc import Sequence
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError
from redis.retry import Retry

from daily.errors import SetupError

__all__ = ["Redis", "RedisError", "Script", "connect", "is_up"]

TIMEOUT_SECONDS = 1.5
MAX_CONNECTIONS = 32


def connect(url: str) -> Redis:
    """A client that has answered a ping. It never retries, since a write whose reply was lost may have run."""
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=MAX_CONNECTIONS,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        redis = Redis(connection_pool=pool)
        redis.ping()
    except (ValueError, TypeError):
        # The library's message may quote the address, password and all.
        raise SetupError("REDIS_URL is not a Redis address; write it as redis://HOST:PORT/0.") from None
    except RedisError as error:
        raise SetupError(f"Redis cannot be reached; check REDIS_URL. {error}") from None
    return redis


def is_up(redis: Redis) -> bool:
    try:
        return bool(redis.ping())
    except RedisError:
        return False


class Script:
    """A Lua script. A Lua error does not undo earlier writes, so each script checks first and writes last."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], *args: bytes | str | int | float) -> Any:
        try:
            return redis.evalsha(self._sha, len(keys), *keys, *args)
        except NoScriptError:
            return redis.eval(self._source, len(keys), *keys, *args)
