"""Records that people follow live: matches' tables, and game nights' rooms.

Each is a hash with the record and its revision. Every player whom it names has it in a list, which is scored by the
time of each record's last change.
"""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from daily.storage.changes import CHANGES
from daily.storage.connection import Script, if_there_is_room
from daily.storage.lifetimes import with_margin
from daily.storage.replies import names_like, raws, scored, texts
from daily.storage.swapping import Command, compare_and_set
from daily.storage.together import Connected, each

LIFE = timedelta(days=30)
"""How long a record is kept after its last change."""
_OVER = -(2**32)
"""Added to the score of a record that is over, which makes it negative."""

# KEYS: the record. ARGV: the time. A plain HSET would bring an expired record back, and it would never expire again.
_SEE_HOST = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'host_seen', ARGV[1]) end
""")


class Timed(Connected, Protocol):
    def now(self) -> datetime: ...
    def sure_now(self) -> datetime: ...


class LiveRecord(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def id(self) -> str: ...
    @property
    def revision(self) -> int: ...
    @property
    def waiting_since(self) -> datetime: ...
    @property
    def over(self) -> bool: ...
    @property
    def remembered(self) -> Set[str]: ...


Record = TypeVar("Record", bound=LiveRecord)


@dataclass
class LiveRecords(Generic[Record]):
    """The records of one kind. The keys are ``KIND:{ID}``, and ``KINDs:{PLAYER}`` for a player's list."""

    kind: str
    encode: Callable[[Record], bytes]
    decode: Callable[[str, int, bytes], Record]
    """Is given the id, the revision and what was encoded."""

    def load(self, site: Connected, name: str) -> Record | None:
        revision, stored = raws(site.redis.hmget(self._key(name), ["revision", "record"]))
        return self.decode(name, int(revision), stored) if revision and stored else None

    def load_all(self, site: Connected, names: Iterable[str]) -> list[Record]:
        """Those that are still there."""
        return [record for record in each(site, partial(self.load, site), names) if record]

    def every(self, site: Connected) -> Iterator[Record]:
        """It walks the whole store, so it is for jobs."""
        return filter(None, (self.load(site, name) for name in names_like(site.redis, self._key("*"))))

    def revision(self, site: Connected, name: str) -> int:
        """0 for a record that is not there."""
        return int(site.redis.hget(self._key(name), "revision") or 0)

    def save(self, site: Timed, record: Record, before: Record | None = None) -> Record | None:
        """Store the record as its next revision. None if another request has changed it since it was loaded."""
        players, now = record.remembered, site.now().timestamp()
        # Moving a record up its players' lists is most of a move's writing, and once a minute is enough.
        if before and before.waiting_since.timestamp() // 60 == now // 60:
            players -= before.remembered
        # Write the lists first. A crash can then leave an extra entry, which readers drop, but never miss one.
        pipeline = site.redis.pipeline(transaction=False)
        for list_key in map(self._list_key, players):
            pipeline.zadd(list_key, {record.id: now})
            pipeline.expire(list_key, with_margin(LIFE))
        pipeline.execute()
        saved, key = replace(record, revision=record.revision + 1), self._key(record.id)
        write = ("HSET", key, "revision", saved.revision, "record", self.encode(saved))
        return saved if self._change(site, record, write, ("EXPIRE", key, with_margin(LIFE))) else None

    def remove(self, site: Connected, record: Record) -> bool:
        """False if it has changed since it was loaded."""
        return self._change(site, record, ("DEL", self._key(record.id)))

    def see_host(self, site: Timed, record: Record) -> None:
        with if_there_is_room():
            _SEE_HOST(site.redis, [self._key(record.id)], site.now().timestamp())

    def host_awaited_since(self, site: Connected, record: Record) -> datetime:
        """Since the record began to wait or the host was last seen, whichever is later."""
        seen = float(site.redis.hget(self._key(record.id), "host_seen") or 0)
        return max(record.waiting_since, datetime.fromtimestamp(seen, UTC))

    def listed(self, site: Connected, player: str) -> list[str]:
        """The ids of the records that may name the player, the latest to change first."""
        rows = scored(site.redis.zrevrange(self._list_key(player), 0, -1, withscores=True))
        return [name for name, _ in sorted(rows, key=lambda row: (row[1] % -_OVER, row[0]), reverse=True)]

    def listed_as_over(self, site: Connected, player: str, skip: int, count: int) -> list[str]:
        return texts(site.redis.zrevrangebyscore(self._list_key(player), "(0", "-inf", skip, count))

    def under_way(self, site: Timed, player: str, wind_up: Callable[[Record], object]) -> list[Record]:
        """The records in the player's list that are not over, the latest to change first.

        It mends the list too. A record that has ended without being listed as over is first given to ``wind_up``.
        """

        def mended(row: tuple[str, float]) -> Record | None:
            name, changed = row
            record = self.load(site, name)
            with if_there_is_room():
                if record is None:
                    self.unlist(site, player, name)
                elif record.over:
                    wind_up(record)
                    self._list_as_over(site, name, [player], changed)
            return record

        rows = scored(site.redis.zrevrangebyscore(self._list_key(player), "+inf", 0, withscores=True))
        return [record for record in each(site, mended, rows) if record and not record.over]

    def list_as_over(self, site: Timed, record: Record) -> None:
        """A later save may list it as under way again."""
        self._list_as_over(site, record.id, record.remembered, site.now().timestamp())

    def unlist(self, site: Connected, player: str, name: str) -> None:
        site.redis.zrem(self._list_key(player), name)

    def forget_list(self, site: Connected, player: str) -> None:
        site.redis.delete(self._list_key(player))

    def _list_as_over(self, site: Timed, name: str, players: Iterable[str], changed: float) -> None:
        surely_expired = (site.sure_now() - 2 * LIFE).timestamp()
        pipeline = site.redis.pipeline(transaction=False)
        for list_key in map(self._list_key, players):
            pipeline.zadd(list_key, {name: changed + _OVER}, xx=True)
            pipeline.zremrangebyscore(list_key, "-inf", surely_expired + _OVER)
        pipeline.execute()

    def _change(self, site: Connected, record: Record, *writes: Command) -> bool:
        """Publishing in the same step means that no crash can come between a change and its news."""
        read = ("HGET", self._key(record.id), "revision")
        expected = b"%d" % record.revision if record.revision else None
        return compare_and_set(site, read, expected, [*writes, ("PUBLISH", CHANGES, record.id)])

    def _key(self, name: str) -> str:
        return f"{self.kind}:{{{name}}}"

    def _list_key(self, player: str) -> str:
        return f"{self.kind}s:{{{player}}}"
