"""Leases: one process at a time does a job, and a dead one's claim runs out."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from daily.storage import keys
from daily.storage.connection import Redis, RedisError, Script

# KEYS: the lease. ARGV: the holder, then the seconds for which to keep it (0 gives it up).
_KEEP = Script("""
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('EXPIRE', KEYS[1], ARGV[2])
""")


@dataclass(frozen=True)
class Lease:
    redis: Redis
    job: str
    holder: str

    def keep(self, seconds: int) -> bool:
        """Hold on for that much longer. False if the lease has run out meanwhile."""
        return bool(_KEEP(self.redis, [keys.lease(self.job)], self.holder, seconds))


def claim(redis: Redis, job: str, seconds: int) -> Lease | None:
    """The lease on a job for that long, or None if another process has it."""
    holder = secrets.token_hex(8)
    return Lease(redis, job, holder) if redis.set(keys.lease(job), holder, nx=True, ex=seconds) else None


@contextmanager
def holding(redis: Redis, job: str, seconds: int) -> Iterator[Lease | None]:
    """`claim`, and give the lease up afterwards."""
    lease = claim(redis, job, seconds)
    try:
        yield lease
    finally:
        if lease:
            with suppress(RedisError):
                lease.keep(0)
