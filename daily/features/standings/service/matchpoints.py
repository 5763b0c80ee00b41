"""Adding players' days up into weeks and months."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache

from daily.deals.periods import periods_of
from daily.deals.ranking import Field
from daily.features.standings.store import leaderboards, results, totals
from daily.features.standings.values import Result
from daily.site import Site
from daily.storage.together import each


class Scorer:
    """Turns results on some dates into matchpoints."""

    def __init__(self, site: Site, dates: Sequence[date]) -> None:
        self._site, self._dates = site, dates
        fields = dict(zip(dates, each(site, lambda on: Field(leaderboards.histogram(site, on)), dates), strict=True))
        self._matchpoints: Callable[[date, int], float] = cache(lambda on, score: fields[on].matchpoints(score))

    def earned(self, ids: Sequence[str]) -> dict[str, dict[date, float]]:
        """What each of the players earned on each date that they were ranked."""
        found = results.results_on(self._site, ids, self._dates)
        return {player: self._scored(days) for player, days in found.items()}

    def _scored(self, days: Mapping[date, Result]) -> dict[date, float]:
        return {on: self._matchpoints(on, result.score) for on, result in days.items() if not result.assisted}


def final_scorer(site: Site, on: date, without: date | None = None) -> Scorer:
    """A scorer of the closed days in the date's week and month."""
    dates = {day for period in periods_of(on) for day in period.dates if day != without}
    return Scorer(site, leaderboards.final_dates(site, sorted(dates)))


def award(site: Site, on: date, scorer: Scorer, ids: list[str]) -> None:
    """Bring the players' totals for the date's week and month up to date. Doing it again changes nothing."""
    earned = scorer.earned(ids)
    for period in periods_of(on):
        sums = {player: total for player, days in earned.items() if (total := period.total(days)) is not None}
        totals.raise_to(site, period, sums)
    # A player may have been deleted or struck since the read above. Take their totals off again.
    for player in leaderboards.absent(site, on, ids):
        recount(site, on, player)


def recount(site: Site, on: date, player: str) -> None:
    """Correct one player's totals for the date's week and month, downward too."""
    days = final_scorer(site, on).earned([player])[player]
    for period in periods_of(on):
        totals.correct(site, period, {player: period.total(days)})
