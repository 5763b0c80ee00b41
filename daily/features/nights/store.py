"""Game nights' records, which expire, with each player's list of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

import msgspec

from daily.features.nights.values import Night
from daily.site import Site
from daily.storage import revisions
from daily.storage.replies import names_like


def night_key(night_id: str) -> str:
    return f"night:{{{night_id}}}"


def nights_of_key(player: str) -> str:
    return f"nights:{{{player}}}"


def load(site: Site, night_id: str) -> Night | None:
    found = revisions.load(site, night_key(night_id))
    return msgspec.json.decode(found[1], type=Night) if found else None


def save(site: Site, night: Night, now: datetime) -> Night | None:
    """Store the night as the next revision. None if it has changed since it was loaded."""
    saved, lists = replace(night, revision=night.revision + 1), map(nights_of_key, night.guests)
    done = revisions.save(site, night_key(night.id), night.revision, msgspec.json.encode(saved), lists, now)
    return saved if done else None


def every_id(site: Site) -> Iterator[str]:
    """It walks the whole store, so it is for jobs."""
    return names_like(site.redis, night_key("*"))


def listed(site: Site, player: str) -> list[str]:
    """The ids of nights that may name the player, the latest to change first."""
    return revisions.listed(site, nights_of_key(player))


def under_way(site: Site, player: str) -> list[str]:
    return revisions.under_way(site, nights_of_key(player))


def over(site: Site, player: str, count: int) -> list[str]:
    return revisions.over(site, nights_of_key(player), 0, count)


def list_as_over(site: Site, night_id: str, players: Iterable[str]) -> None:
    revisions.list_as_over(site, night_id, map(nights_of_key, players), site.sure_now())


def unlist(site: Site, player: str, night_id: str) -> None:
    site.redis.zrem(nights_of_key(player), night_id)


def forget(site: Site, player: str) -> None:
    site.redis.delete(nights_of_key(player))
