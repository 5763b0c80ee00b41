"""Waiting for something to happen at a table, or in a game night's room."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from daily.site import Site
from daily.storage.changes import Changes
from daily.storage.live_records import LiveRecords, Record

PATIENCE = timedelta(minutes=1)
"""How long people wait for someone before they may go on without them."""

HEARTBEAT_SECONDS = 25.0
"""The longest gap between heartbeats.

Some routers drop a stream after 55 quiet seconds, and a host counts as away after a minute.
"""


class Revised(Protocol):
    @property
    def revision(self) -> int: ...


_Snapshot = TypeVar("_Snapshot", bound=Revised)
_Read = Callable[[_Snapshot | None], _Snapshot | None]
"""Reads a record, or gives back the snapshot that is known if it is still the latest."""


def follow(
    site: Site,
    records: LiveRecords[Record],
    name: str,
    snapshot_of: Callable[[Site, Record], _Snapshot],
    attend: Callable[[_Snapshot], float | None],
) -> Iterator[_Snapshot | None]:
    """The record now, and again whenever its page may look different; None as a heartbeat. Ends with the record.

    ``attend`` is called at each of those, and gives the seconds until the follower's patience runs out, if it can.
    """

    def read(known: _Snapshot | None) -> _Snapshot | None:
        if known and records.revision(site, name) == known.revision:
            return known
        return snapshot_of(site, record) if (record := records.load(site, name)) else None

    changes, reader = _shared(site, name, read)
    revision, overdue = 0, False
    with changes.of(name) as changed:
        snapshot, joined = read(None), time.monotonic()
        while snapshot:
            left = attend(snapshot)
            was_overdue, overdue = overdue, left is not None and left <= 0
            yield snapshot if snapshot.revision != revision or overdue != was_overdue else None
            revision = snapshot.revision
            # Vary the interval, or streams that reconnect together after a restart would stay in step.
            beat = HEARTBEAT_SECONDS * random.uniform(0.5, 1)
            woken = changed.wait(beat if left is None or overdue else min(left, beat))
            changed.clear()
            # Read at each heartbeat too, so that a lost notification only delays a change.
            snapshot = reader.as_of(max(changed.at, joined) if woken else time.monotonic(), has_changed=woken)


class _Reader(Generic[_Snapshot]):
    """Reads a record once for all who follow it in this process."""

    def __init__(self, read: _Read[_Snapshot]) -> None:
        self._read = read
        self._lock = threading.Lock()
        self._snapshot: _Snapshot | None = None
        self._read_at = 0.0

    def as_of(self, moment: float, *, has_changed: bool) -> _Snapshot | None:
        with self._lock:
            if self._read_at <= moment:
                # Cleared first: if Redis fails, the waiting followers get None at once, rather than each timing out in
                # turn.
                known, self._snapshot, self._read_at = self._snapshot, None, time.monotonic()
                self._snapshot = self._read(None if has_changed else known)
            return self._snapshot


_changes: WeakKeyDictionary[Site, Changes] = WeakKeyDictionary()
_readers: WeakValueDictionary[tuple[Site, str], _Reader[Any]] = WeakValueDictionary()
_lock = threading.Lock()


def _shared(site: Site, name: str, read: _Read[_Snapshot]) -> tuple[Changes, _Reader[_Snapshot]]:
    with _lock:
        if site not in _changes:
            _changes[site] = Changes(site)
        return _changes[site], _readers.setdefault((site, name), _Reader(read))
