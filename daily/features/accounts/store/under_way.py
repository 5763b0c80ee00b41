"""The joins and deletions that have been promised, and keeping them and packing apart from backups.

They change many keys, so a backup that ran beside one could hold half a player. Each marks itself and then looks for
the other's mark, so at least one of them sees the other and waits.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime, timedelta

from daily.errors import SetupError
from daily.site import Site
from daily.storage.connection import RedisError, Script, if_there_is_room
from daily.storage.replies import text_fields, texts

# These locks expire, so that a process that crashes blocks others for no longer than this.
_CHANGE_MARK_LIFE = timedelta(seconds=30)
_BACKUP_MARK_LIFE = timedelta(minutes=2)
_RENEW_SECONDS = 5
_PACKING, _PACKING_MARK_LIFE = "packing", timedelta(minutes=2)

# KEYS: merges. ARGV: the player who goes, the one who stays, the time. Returns 0 if either is in another merge.
_BEGIN = Script("""
local merges = redis.call('HGETALL', KEYS[1])
for at = 1, #merges, 2 do
  local gone, kept = merges[at], string.match(merges[at + 1], '%S+')
  if gone == ARGV[1] and kept == ARGV[2] then return 1 end
  if gone == ARGV[1] or gone == ARGV[2] or kept == ARGV[1] or kept == ARGV[2] then return 0 end
end
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. ARGV[3])
""")

# KEYS: backups. ARGV: this one, seconds to keep the mark.
_MARK_BACKUP = Script("""
redis.call('SADD', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
""")


MERGES = "merges:{under way}"
DELETIONS = "deletions:{under way}"
BACKUPS = "signing-in:backups"


def changing_key(gone: str) -> str:
    return f"signing-in:joining:{{{gone}}}"


def begin_merge(site: Site, kept: str, gone: str, now: datetime) -> bool:
    return bool(_BEGIN(site.redis, [MERGES], gone, kept, now.isoformat()))


def merges(site: Site) -> dict[str, str]:
    """The joins under way: for each player who goes, the one who is kept."""
    return {gone: rest.rpartition(" ")[0] for gone, rest in text_fields(site.redis.hgetall(MERGES)).items()}


def end_merge(site: Site, gone: str) -> None:
    site.redis.hdel(MERGES, gone)


def begin_deletion(site: Site, player: str) -> None:
    site.redis.sadd(DELETIONS, player)


def deletions(site: Site) -> list[str]:
    return texts(site.redis.smembers(DELETIONS))


def end_deletion(site: Site, player: str) -> None:
    site.redis.srem(DELETIONS, player)


@contextmanager
def turn_to_change(site: Site, gone: str, life: timedelta = _CHANGE_MARK_LIFE) -> Iterator[bool]:
    """Lock the record that goes. Yields False if a backup is being taken, or another process has the lock."""
    lapses = time.monotonic() + life.total_seconds()
    if not site.redis.set(changing_key(gone), 1, nx=True, ex=life):
        yield False
        return
    done = threading.Event()

    def renew() -> None:
        """Years of games can take longer to move than the lock lasts."""
        nonlocal lapses
        while not done.wait(_RENEW_SECONDS) and (asked := time.monotonic()) < lapses:
            with suppress(RedisError):
                if site.redis.expire(changing_key(gone), life) and time.monotonic() < lapses:
                    lapses = asked + life.total_seconds()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield not site.redis.exists(BACKUPS)
    finally:
        done.set()
        # Once the lock has lapsed it may be another's, and a backup may have begun. Without its mark, that one fails.
        site.redis.delete(changing_key(gone) if time.monotonic() < lapses else BACKUPS)


def turn_to_pack(site: Site) -> AbstractContextManager[bool]:
    return turn_to_change(site, _PACKING, _PACKING_MARK_LIFE)


@contextmanager
def no_changing(site: Site) -> Iterator[Callable[[], None]]:
    """Wait for joins, deletions and packing, and block new ones. Call what it yields often, to keep the lock alive."""
    name, marked, renewed = secrets.token_hex(8), False, time.monotonic()

    def renew(after: float = _RENEW_SECONDS) -> None:
        nonlocal renewed
        if marked and time.monotonic() - renewed >= after:
            if not (site.redis.expire(BACKUPS, _BACKUP_MARK_LIFE) and site.redis.sismember(BACKUPS, name)):
                raise SetupError("The backup may lack something, since it or a job stood still; take it again.")
            renewed = time.monotonic()

    # If Redis refuses writes, neither can run, so the lock is not needed.
    with if_there_is_room():
        _MARK_BACKUP(site.redis, [BACKUPS], name, _BACKUP_MARK_LIFE.seconds)
        marked = True
    try:
        for gone in (*merges(site), *deletions(site), _PACKING):
            while site.redis.exists(changing_key(gone)):
                time.sleep(0.02)
                renew()
        yield renew
        renew(after=0)
    finally:
        if marked:
            site.redis.srem(BACKUPS, name)
