"""Waiting at a table for something to happen."""

import random
import threading
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from daily.services.site import Site
from daily.services.tables.playing import turn_given_up_at
from daily.services.tables.seating import host_given_up_at, note_presence
from daily.store import tables
from daily.store.table_changes import Changes
from daily.store.table_record import Table

HEARTBEAT_SECONDS = 25.0
"""At most: under the 55 s after which some routers drop a quiet stream, and the minute after which a host is away."""

_changes: WeakKeyDictionary[Site, Changes] = WeakKeyDictionary()
_lock = threading.Lock()


def follow(site: Site, table_id: str, player: str) -> Iterator[Table | None]:
    """The table now, and again whenever its page may look different; None as a heartbeat. Ends with the table."""
    table, overdue = None, False
    with _changes_of(site).of(table_id) as changed:
        while True:
            changed.clear()
            # Asked at every heartbeat too, so that even news that was lost only comes late.
            fresh = table is None or tables.revision(site.redis, table_id) != table.revision
            if fresh:
                table = tables.load(site.redis, table_id)
            if table is None:
                return
            note_presence(site, table, player)
            left = seconds_of_patience(site, table)
            was_overdue, overdue = overdue, left is not None and left <= 0
            yield table if fresh or overdue != was_overdue else None
            # Uneven, or the streams that reconnect together after a restart would all beat together for ever.
            beat = HEARTBEAT_SECONDS * random.uniform(0.5, 1)
            changed.wait(beat if left is None or overdue else min(left, beat))


def seconds_of_patience(site: Site, table: Table) -> float | None:
    """Until the others may go on without the person they are waiting for; None when nobody can be kept waiting."""
    if len(table.people) < 2 or table.match.winner is not None:
        return None
    deadline = turn_given_up_at(table) if table.started else host_given_up_at(site, table)
    return (deadline - site.now()).total_seconds()


def _changes_of(site: Site) -> Changes:
    with _lock:
        if site not in _changes:
            _changes[site] = Changes(site.redis)
        return _changes[site]
