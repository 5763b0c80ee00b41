"""A player's matches and their outcomes."""

from typing import Any

from daily.features.matches.service import history
from daily.site import Site


def export(site: Site, player: str) -> dict[str, Any]:
    return {"tables": history.export(site, player)}


def forget(site: Site, player: str) -> None:
    history.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    history.merge(site, kept, gone)
