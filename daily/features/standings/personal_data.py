"""A player's places on the boards, and their results."""

from typing import Any

from daily.features.games import store as games
from daily.features.standings.service import finishing, merging
from daily.features.standings.store import results, totals
from daily.puzzle import calendar
from daily.puzzle.periods import periods_of
from daily.site import Site
from daily.storage.together import each


def export(site: Site, player: str) -> dict[str, Any]:
    """Nothing of its own: the standings follow from the games."""
    return {}


def forget(site: Site, player: str) -> None:
    firsts = games.load_firsts(site.redis, calendar.opened_dates(site.now()), player)
    counted = {on: record for on, record in firsts.items() if record.counts}
    each(site.redis, lambda on: finishing.unsettle(site, on, player, counted[on]), counted)
    results.forget(site.redis, player)
    totals.forget(site.redis, {period for on in counted for period in periods_of(on)}, player)


def merge(site: Site, kept: str, gone: str) -> None:
    merging.merge(site, kept, gone)
