"""A player's old results as running totals. They are only a cache, which is made again whenever it is out of step."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from daily.features.days.store import solutions
from daily.features.standings.store import results as result_store
from daily.features.standings.store.results import Result, Summary
from daily.puzzle import calendar
from daily.puzzle.periods import dates_between
from daily.site import Site
from daily.storage.connection import if_there_is_room

_LONGEST_GAP = timedelta(days=400)


def summed_up(site: Site, player: str, through: date) -> tuple[Summary, dict[date, Result]]:
    """The summary of the results up to a date that has long been closed, and those after it."""
    summary, count = result_store.summary(site.redis, player)
    newest, since = calendar.newest_date(site.now()), None
    if newest - _LONGEST_GAP < summary.through <= through:
        dates = dates_between(summary.through + calendar.ONE_DAY, newest)
        since = result_store.results_on(site.redis, [player], dates)[player]
    if since is None or summary.days + len(since) != count:
        summary, since = Summary(), result_store.results(site.redis, player)
    old = {on: result for on, result in since.items() if on <= through}
    priced = over_par(site, old)
    summary = replace(summary.plus(old, priced), through=through)
    if old:
        with if_there_is_room():
            result_store.save_summary(site.redis, player, summary)
    return summary, {on: result for on, result in since.items() if on > through}


def over_par(site: Site, results: Mapping[date, Result]) -> dict[date, int]:
    """Of the ranked games whose par is known."""
    ranked = [on for on, result in results.items() if not result.assisted]
    return {on: results[on].score - par for on, par in solutions.pars(site.redis, ranked).items()}
