"""Making two records one. It is noted before it is begun, and every step can be repeated, so a job can complete it."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from daily import features
from daily.features.accounts.store import under_way
from daily.jobs import Lane, job
from daily.refusals import N_, Conflict
from daily.site import Site
from daily.storage import devices
from daily.storage.deleted import is_deleted


def merge(site: Site, kept: str, gone: str) -> None:
    """Join two records. The request is stored first, so that it outlasts a backup or a failure that is in the way."""
    if not under_way.begin_merge(site, kept, gone, site.now()):
        raise Conflict(N_("One of these records is being joined to another just now. Try again in a minute."))
    complete_merge.wait(site, gone, until=lambda: not is_being_joined(site, gone))


@job("complete-merge", Lane.RECORDS)
def complete_merge(site: Site, gone: str) -> None:
    with under_way.turn_to_change(site, gone) as may_join:
        if may_join and (kept := under_way.merges(site).get(gone)):
            _complete(site, kept, gone)


@job("complete-merges", Lane.UPKEEP, every=timedelta(seconds=15))
def complete_merges(site: Site) -> None:
    for gone in under_way.merges(site):
        complete_merge(site, gone)


def is_being_joined(site: Site, player: str) -> bool:
    return any(player in pair for pair in under_way.merges(site).items())


def paused(site: Site) -> AbstractContextManager[Callable[[], None]]:
    """For a backup: no join or deletion runs inside this block. Call what it gives as work goes on."""
    return under_way.no_changing(site)


@contextmanager
def between_backups(site: Site) -> Iterator[None]:
    """For a command that may pack rows afresh, which a backup could read half of. It waits for its turn."""
    while True:
        with under_way.turn_to_pack(site) as may_pack:
            if may_pack:
                yield
                return
        time.sleep(0.1)


def before_change(site: Site, player: str) -> None:
    """Let features store whatever they derive from the player's results, before those are moved or deleted."""
    for write_down in features.personal_data("before_change"):
        write_down(site, player)


def _complete(site: Site, kept: str, gone: str) -> None:
    def is_unchanged(player: str) -> bool:
        return devices.now_known_as(site, player) == player and not is_deleted(site, player)

    # Either may have joined another, or been deleted, since the confirmation.
    if is_unchanged(kept) and is_unchanged(gone):
        for player in (kept, gone):
            before_change(site, player)
        devices.join(site, kept, gone)
    if devices.now_known_as(site, gone) == kept:
        for merge_feature in features.personal_data("merge"):
            merge_feature(site, kept, gone)
        for forget in reversed(features.personal_data("forget")):
            forget(site, gone)
    under_way.end_merge(site, gone)
