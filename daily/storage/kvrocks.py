"""What Apache Kvrocks, a store on disk that speaks Redis's protocol, needs beyond Redis's client."""

from contextlib import suppress
from typing import Any

from redis import Redis, RedisError, ResponseError, exceptions

from daily.errors import SetupError
from daily.storage.failures import NO_ROOM, failure_of
from daily.storage.together import Sharing

# Earlier ones can acknowledge a transaction that the disk refused, or let scripts overlap.
_OLDEST = (2, 14)
_NEEDED = {
    "rocksdb.write_options.sync": ("yes", "a power cut would lose acknowledged moves"),
    "rocksdb.write_options.disable_wal": ("no", "a crash would lose acknowledged moves"),
    "rocksdb.write_options.write_batch_max_bytes": ("0", "it could save half of a move"),
}


class Kvrocks(Sharing, Redis):
    """Makes scripts behave as they do in Redis.

    Kvrocks saves each of a script's writes separately, so a crash or a full disk could leave half of them. A
    transaction's writes are saved as one, with one wait for the disk.
    """

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if args[0] not in ("EVAL", "EVALSHA"):
            return super().execute_command(*args, **options)
        # Written out, so that it can share a round trip with other work.
        pipeline = self.pipeline(transaction=False)
        for command in (("MULTI",), args, ("EXEC",)):
            pipeline.execute_command(*command)
        (reply,) = pipeline.execute()[-1]
        if not isinstance(reply, ResponseError):
            return reply
        if failure_of(reply) in NO_ROOM:
            # At its size limit it refuses even a script that only reads, unless that is promised.
            try:
                return super().execute_command(f"{args[0]}_RO", *args[1:])
            except exceptions.NoScriptError:
                raise
            except ResponseError:
                pass
        raise reply


def refuse_unsafe(redis: Redis) -> None:
    """Raise `SetupError` for a Kvrocks that could lose what it acknowledged. What it will not tell is skipped."""
    with suppress(RedisError):
        if not (version := redis.info("server").get("kvrocks_version")):
            return
        if not isinstance(redis, Kvrocks):
            raise SetupError("Kvrocks is supported only as one server; write REDIS_URL as redis://HOST:6666.")
        if version[0].isdecimal() and tuple(map(int, version.split(".")[:2])) < _OLDEST:
            raise SetupError(f"Kvrocks {version} could lose moves; upgrade it to 2.14 or later.")
        if redis.get_connection_kwargs().get("db"):
            raise SetupError("Kvrocks has only database 0, whichever is asked for; correct REDIS_URL.")
        settings = redis.config_get("rocksdb.write_options.*")
        for name, (needed, risk) in _NEEDED.items():
            if settings.get(name, needed) != needed:
                raise SetupError(f"Kvrocks has {name} {settings[name]}, so {risk}; set it to {needed}.")
