"""The accuracy of a player's finished first games."""

from typing import Any

from daily.features.accuracy import store
from daily.site import Site


def export(site: Site, player: str) -> dict[str, Any]:
    kept = store.load_all(site.redis, player).items()
    return {"accuracy": [{"date": str(on), "accuracy": each.value, "marks": each.marks} for on, each in kept]}


def forget(site: Site, player: str) -> None:
    store.forget(site.redis, player)
