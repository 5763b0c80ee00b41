"""A player's old results as running totals. They are only a cache, which is made again whenever it is out of step."""

from dataclasses import replace
from datetime import date, timedelta

from daily.deals import calendar
from daily.deals.periods import dates_between
from daily.features.days.service.stars import verdicts_of
from daily.features.standings.store import results
from daily.features.standings.store.results import Summary
from daily.features.standings.values import Result
from daily.site import Site
from daily.storage.connection import if_there_is_room
from daily.storage.together import together

_RECENT = 8
"""So many dates are read with the summary. It is brought up to date when it no longer reaches them."""
_LONGEST_GAP = timedelta(days=400)


def summary_and_later(site: Site, player: str) -> tuple[Summary, dict[date, Result]]:
    """The summary of the player's results on some closed dates, and their results since. Usually one round trip."""
    newest = calendar.newest_date(site.now())
    first = newest - timedelta(_RECENT - 1)
    with together(site) as start:
        stored, recent = start(results.summary, site, player), start(_between, site, player, first, newest)
    (summary, count), closed = stored.value, calendar.last_closed(site.sure_now())
    if count == len(recent.value):
        return Summary(), recent.value
    later = {on: result for on, result in recent.value.items() if on > summary.through}
    if behind := newest - _LONGEST_GAP < summary.through < first - calendar.ONE_DAY:
        later |= _between(site, player, summary.through + calendar.ONE_DAY, first - calendar.ONE_DAY)
    whole = sum(summary.stars.values()) + len(summary.unrated) == summary.ranked
    if not (whole and newest - _LONGEST_GAP < summary.through < closed and summary.days + len(later) == count):
        summary, later, behind = Summary(), results.results(site, player), True
    if behind and count > _RECENT:
        # The day before the last closed one, so that the date before each open one is still read by itself.
        through = closed - calendar.ONE_DAY
        old = {on: result for on, result in later.items() if on <= through}
        summary = replace(summary.plus(old, stars_of(site, summary, old)), through=through)
        later = {on: result for on, result in later.items() if on > through}
        with if_there_is_room():
            results.save_summary(site, player, summary)
    return summary, later


def stars_of(site: Site, summary: Summary, later: dict[date, Result]) -> dict[date, int]:
    """Of the ranked games that the summary has not rated, as far as they are known."""
    return {on: verdict.stars for on, verdict in verdicts_of(site, summary.unrated_with(later)).items()}


def _between(site: Site, player: str, first: date, last: date) -> dict[date, Result]:
    return results.results_on(site, [player], dates_between(first, last))[player]
