"""A player's streaks and figures. An assisted game keeps a streak and is in nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from daily.deals import calendar, streaks
from daily.features.days.service import closing
from daily.features.days.service.games import first_games
from daily.features.days.values import Kind
from daily.features.standings.service import finishing, summaries
from daily.features.standings.store import results
from daily.features.standings.store.results import Summary
from daily.features.standings.values import Result
from daily.site import Site
from daily.storage.together import together


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int
    days: int
    """How many dates have been played in all."""
    played: frozenset[date]
    """Those of them that are still open, with a few more and any that was asked about."""
    saved_by: date | None
    """A date that the player has missed, and can still play."""


@dataclass(frozen=True)
class Attempts:
    made: int
    tried: int


@dataclass(frozen=True, kw_only=True)
class Statistics:
    streak: Streak
    games: int
    stars: dict[int, int]
    """How many games earned 1 star, 2 stars and so on, among those whose stars are known."""
    contracts: Attempts
    nils: Attempts

    @property
    def average_stars(self) -> float | None:
        rated = sum(self.stars.values())
        return sum(stars * count for stars, count in self.stars.items()) / rated if rated else None

    @property
    def awaiting_stars(self) -> int:
        return self.games - sum(self.stars.values())

    def share_of_commonest(self, stars: int) -> float:
        return self.stars.get(stars, 0) / max([1, *self.stars.values()])


def streak_of(site: Site, player: str, today: date = date.min, about: date | None = None) -> Streak:
    with together(site) as start:
        read, asked = start(_summed_up, site, player), start(results_on, site, [player], [about] if about else [])
    streak = _streak(site, player, *read.value, today)
    return replace(streak, played=streak.played.union(asked.value[player]))


def statistics_of(site: Site, player: str, today: date) -> Statistics:
    summary, later = _summed_up(site, player)
    with together(site) as start:
        stars = start(summaries.stars_of, site, summary, later)
        streak = start(_streak, site, player, summary, later, today)
    whole = summary.plus(later, stars.value)
    return Statistics(
        streak=streak.value,
        games=whole.ranked,
        stars=whole.stars,
        contracts=Attempts(*whole.contracts),
        nils=Attempts(*whole.nils),
    )


def results_on(site: Site, players: Sequence[str], dates: Sequence[date]) -> dict[str, dict[date, Result]]:
    return results.results_on(site, players, dates)


def days_played(site: Site, player: str) -> int:
    return results.count(site, player)


def dates_played(site: Site, player: str) -> frozenset[date]:
    finishing.settle_recent(site, player)
    return results.dates(site, player)


def _summed_up(site: Site, player: str) -> tuple[Summary, dict[date, Result]]:
    with together(site) as start:
        pending, read = start(closing.pending_dates, site, player), start(summaries.summary_and_later, site, player)
    if not pending.value:
        return read.value
    finishing.settle_recent(site, player)
    return summaries.summary_and_later(site, player)


def _streak(site: Site, player: str, summary: Summary, later: dict[date, Result], today: date) -> Streak:
    now, lengths = site.sure_now(), streaks.run_lengths(later, summary.last_run)
    gaps = streaks.gaps(lengths, now, today)
    begun = first_games(site, player, gaps) if gaps else {}
    under_way = [on for on, first in begun.items() if first.kind is not Kind.PRACTICE]
    # Skip dates already begun: an unfinished game is offered elsewhere, and a struck one cannot be played again.
    missed = next((on for on in gaps if on not in begun and calendar.is_open(on, now)), None)
    longest, days = max([summary.longest, *lengths.values()]), summary.days + len(later)
    return Streak(streaks.current(lengths, now, under_way), longest, days, frozenset(lengths), missed)
