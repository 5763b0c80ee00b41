"""A player's streaks and figures. An assisted game keeps a streak and is in nothing else."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from daily.puzzle import streaks
from daily.puzzle.periods import dates_between
from daily.services import finishing
from daily.services.matchpoints import Scorer
from daily.services.site import Site
from daily.spades import NIL
from daily.store import players, standings
from daily.store.players import Result

RECENT_DAYS = 14


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    lengths: dict[date, int]
    """The streak as it stood with each date played."""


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


def streak_of(site: Site, player: str) -> Streak:
    return _streak(site, _results(site, player))


def statistics_of(site: Site, player: str, today: date) -> Statistics:
    results = _results(site, player)
    ranked = {on: result for on, result in results.items() if not result.assisted}
    over_par = {on: ranked[on].score - par for on, par in standings.pars(site.redis, list(ranked)).items()}
    last = max([today, *results])
    recent = dates_between(last - timedelta(RECENT_DAYS - 1), last)
    earned = Scorer(site, recent).earned([player])[player]
    return Statistics(
        streak=_streak(site, results),
        games=len(ranked),
        over_par=fmean(over_par.values()) if over_par else None,
        contracts=_attempts([result for result in ranked.values() if result.bid != NIL]),
        nils=_attempts([result for result in ranked.values() if result.bid == NIL]),
        recent=[RecentDay(on, results.get(on), over_par.get(on), earned.get(on)) for on in recent],
    )


def _results(site: Site, player: str) -> dict[date, Result]:
    finishing.settle_recent(site, player)
    return players.results(site.redis, player)


def _streak(site: Site, results: dict[date, Result]) -> Streak:
    return Streak(streaks.current(results, site.now()), streaks.longest(results), streaks.run_lengths(results))


def _attempts(results: list[Result]) -> Attempts:
    return Attempts(sum(result.made for result in results), len(results))
