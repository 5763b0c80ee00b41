"""Handing over a player's data, deleting them, and clearing away what has ended."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from daily import features
from daily.features.accounts.service import merging
from daily.features.accounts.store import under_way
from daily.features.standings.service.statistics import days_played
from daily.jobs import Lane, job, now_and_then
from daily.refusals import N_, Refusal
from daily.site import Site
from daily.storage import deleted, devices, lifetimes
from daily.storage.connection import RedisError
from daily.storage.failures import NO_ROOM, failure_of
from daily.storage.together import each

EXPORT_FORMAT = 1
DELETIONS_KEY = under_way.DELETIONS
"""A backup copies it last, so that a restore completes the deletions that waited for the backup."""


class Unconfirmed(Refusal):
    status = 503


def export(site: Site, player: str) -> dict[str, Any]:
    """Everything kept about the player but their secrets, from each feature that keeps any."""
    parts = each(site, lambda export: export(site, player), features.personal_data("export"))
    return {"format": EXPORT_FORMAT} | {name: kept for part in parts for name, kept in part.items()}


def has_record(site: Site, player: str) -> bool:
    """Whether the player has anything to lose."""
    if days_played(site, player):  # Nearly everyone has, which saves reading all the rest.
        return True
    kept = export(site, player)
    tables = kept.pop("tables")
    return any(tables.values()) or any(
        value for name, value in kept.items() if name not in ("format", "tag", "devices")
    )


def delete(site: Site, player: str) -> bool:
    """Delete the player's data. False if that is not done yet.

    The request is stored first, so that it outlasts a backup or a failure that is in the way.
    """
    try:
        under_way.begin_deletion(site, player)
    except RedisError as error:
        if failure_of(error) in NO_ROOM:
            raise
        # Redis did not answer, so the request may or may not have been stored.
        raise Unconfirmed(N_("We could not confirm that your data is deleted. Please try again shortly.")) from error
    with suppress(RedisError):  # The job marks them too.
        deleted.mark_deleted(site, player)
    return complete_deletion.wait(site, player, until=lambda: not is_being_deleted(site, player))


def is_being_deleted(site: Site, player: str) -> bool:
    return player in under_way.deletions(site)


@job("complete-deletion", Lane.RECORDS)
def complete_deletion(site: Site, asker: str) -> None:
    deleted.mark_deleted(site, asker)
    with under_way.turn_to_change(site, asker) as may_erase:
        # A join goes first, or it would bring back some of what was erased.
        if may_erase and not merging.is_being_joined(site, devices.now_known_as(site, asker)):
            _erase(site, devices.now_known_as(site, asker))
            under_way.end_deletion(site, asker)


@job("complete-deletions", Lane.UPKEEP, every=timedelta(seconds=15))
def complete_deletions(site: Site) -> None:
    for player in under_way.deletions(site):
        complete_deletion(site, player)


def _erase(site: Site, player: str) -> None:
    """Erase later features first. They find their data through earlier ones, so a retry can still find it all."""
    merging.before_change(site, player)
    for forget in reversed(features.personal_data("forget")):
        forget(site, player)
    for known_as in reversed(devices.ids_of(site, player)):
        deleted.mark_deleted(site, known_as)
        devices.forget(site, known_as)


@job("clear-away", Lane.LATER, every=timedelta(minutes=1))
def clear_away(site: Site) -> None:
    """The tables, challenges and replays whose time is surely over."""
    now_and_then(site, "clear-away", lambda: lifetimes.clear_away(site, site.sure_now()))
