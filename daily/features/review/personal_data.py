"""The accuracy of a player's finished first games."""

from collections.abc import Iterator
from typing import Any

from daily.features.days.service.days import every_date
from daily.features.review import store
from daily.features.review.service import accuracies
from daily.site import Site
from daily.storage.replies import names_like


def export(site: Site, player: str) -> dict[str, Any]:
    kept = store.load_all(site, player).items()
    return {"accuracy": [{"date": str(on), "accuracy": each.value, "marks": each.marks} for on, each in kept]}


def forget(site: Site, player: str) -> None:
    accuracies.keep.withdraw(site, ((on, player) for on in every_date(site)))
    store.forget(site, player)


def unpacked(site: Site) -> Iterator[str]:
    return names_like(site.redis, store.former_key("*"))


def pack(site: Site, player: str) -> None:
    store.move_in(site, player)
