"""A player's name and recovery link."""

from typing import Any

from daily.features.players import store
from daily.features.players.service.players import player_of
from daily.site import Site


def export(site: Site, player: str) -> dict[str, Any]:
    known = player_of(site, player)
    return {"name": known.chosen_name, "tag": known.tag}


def forget(site: Site, player: str) -> None:
    store.forget(site.redis, player)


def merge(site: Site, kept: str, gone: str) -> None:
    store.merge(site.redis, kept, gone)
