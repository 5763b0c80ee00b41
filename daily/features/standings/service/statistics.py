"""A player's streaks and figures. An assisted game keeps a streak and is in nothing else."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from daily.features.days.store import solutions
from daily.features.games import store as games
from daily.features.standings.service import finishing
from daily.features.standings.service.matchpoints import Scorer
from daily.features.standings.store import results as result_store
from daily.features.standings.store.results import Result
from daily.puzzle import streaks
from daily.puzzle.periods import dates_between
from daily.site import Site
from daily.spades import NIL
from daily.storage.together import together

RECENT_DAYS = 14


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    lengths: dict[date, int]
    """The streak as it stood with each date played."""
    saved_by: date | None
    """A date that the player has missed, and can still play."""


@dataclass(frozen=True)
class Attempts:
    made: int
    tried: int


@dataclass(frozen=True)
class RecentDay:
    date: date
    result: Result | None
    over_par: int | None
    matchpoints: float | None


@dataclass(frozen=True, kw_only=True)
class Statistics:
    streak: Streak
    games: int
    over_par: float | None
    """The average, over the games whose par is known."""
    contracts: Attempts
    nils: Attempts
    recent: list[RecentDay]


def streak_of(site: Site, player: str, today: date = date.min) -> Streak:
    return _streak(site, player, _results(site, player), today)


def statistics_of(site: Site, player: str, today: date) -> Statistics:
    results = _results(site, player)
    ranked = {on: result for on, result in results.items() if not result.assisted}
    over_par = {on: ranked[on].score - par for on, par in solutions.pars(site.redis, list(ranked)).items()}
    last = max([today, *results])
    recent = dates_between(last - timedelta(RECENT_DAYS - 1), last)
    earned = Scorer(site, recent).earned([player])[player]
    return Statistics(
        streak=_streak(site, player, results, today),
        games=len(ranked),
        over_par=fmean(over_par.values()) if over_par else None,
        contracts=_attempts([result for result in ranked.values() if result.bid != NIL]),
        nils=_attempts([result for result in ranked.values() if result.bid == NIL]),
        recent=[RecentDay(on, results.get(on), over_par.get(on), earned.get(on)) for on in recent],
    )


def _results(site: Site, player: str) -> dict[date, Result]:
    with together(site.redis) as start:
        settled, results = start(finishing.settle_recent, site, player), start(result_store.results, site.redis, player)
    return result_store.results(site.redis, player) if settled.value else results.value


def _streak(site: Site, player: str, results: dict[date, Result], today: date) -> Streak:
    now = site.now()
    # A game that is under way has an offer of its own, and one that was struck cannot be played again.
    if (missed := streaks.missed(results, now, today)) and games.load_first(site.redis, missed, player):
        missed = None
    return Streak(streaks.current(results, now), streaks.longest(results), streaks.run_lengths(results), missed)


def _attempts(results: list[Result]) -> Attempts:
    return Attempts(sum(result.made for result in results), len(results))
