"""A league's season so far and its past winners, from stored sums and the few days since.

A job renews the sums when a day closes. Without them the answers are the same, and only take more reading.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice, takewhile
from typing import Literal, NamedTuple, TypeVar

from daily.deals import calendar
from daily.deals.periods import Period, dates_between
from daily.deals.seasons import Season, season_on, seasons
from daily.features.leagues.service.history import History, unjudged, write_down
from daily.features.leagues.service.tallies import SPARE_DAYS, Tally
from daily.features.leagues.store import closed_days, membership, sums
from daily.features.leagues.values import Places, Play, Race
from daily.features.review.service import accuracies
from daily.features.standings.service import finishing
from daily.jobs import Lane, job
from daily.site import Site
from daily.storage.connection import if_there_is_room

Roll = Literal["champion", "champions", "weeks"]
_LONGEST: dict[Roll, int | None] = {"champion": 1, "champions": None, "weeks": 52}


class _SeasonSoFar(NamedTuple):
    through: date
    tallies: dict[str, Tally]
    unjudged: set[tuple[date, str]]


class _Winners(NamedTuple):
    through: date
    by_end: dict[int, Places]
    """By the number of each period's last deal, the latest first."""


_Sum = TypeVar("_Sum", _SeasonSoFar, _Winners)


@job("close-league-days", Lane.LATER, every=timedelta(minutes=1))
def write_down_all(site: Site) -> None:
    """Bring every league up to date. That scans the whole store, so it is done only once for each closed date."""
    if closed_days.all_written_through(site) != (closed := finishing.final_through(site)):
        for league_id in membership.every_id(site):
            write_down(site, league_id)
            sum_up(site, league_id)
        closed_days.note_all_written(site, closed)


@job("sum-up-league", Lane.LATER)
def sum_up(site: Site, league_id: str) -> None:
    while league := membership.load(site, league_id):
        history, through = History(site, league), league.unwritten - calendar.ONE_DAY
        season = season_on(league.plans, through)
        days = history.days(dates_between(season.first, through))
        tallies = {player: tally.fold(season.counted_days) for player, tally in history.tallies(list(days)).items()}
        made: dict[str, object] = {"season": _SeasonSoFar(through, tallies, unjudged(days))}
        for roll in _LONGEST:
            won = _winners(history, roll, through, sums.load(site, league_id, roll, _Winners))
            made[roll] = _Winners(through, {calendar.number(period.last): rows for period, rows in won.items()})
        if sums.save(site, league, made):
            return


def so_far(history: History, season: Season, closed: date) -> tuple[dict[str, Tally], list[date]]:
    """The tallies of a season that is under way, and those of its dates that have opened and are not in them."""
    opened = dates_between(season.first, min(season.last, calendar.newest_date(history.site.now())))
    stored = _stored(history, "season", _SeasonSoFar, closed)
    if not (stored and stored.through in opened[-SPARE_DAYS - 1 :]):
        return {}, opened
    for (_, player), accuracy in accuracies.values_on(history.site, stored.unjudged).items():
        stored.tallies[player] = stored.tallies[player].plus(Play(player, None, None, accuracy))
    return stored.tallies, [on for on in opened if on > stored.through]


def winners(history: History, roll: Roll, closed: date) -> dict[Period | Season, Places]:
    """Those who came first in each finished season or week that somebody played in, the latest first."""
    return _winners(history, roll, closed, _stored(history, roll, _Winners, closed))


def _winners(history: History, roll: Roll, closed: date, known: _Winners | None) -> dict[Period | Season, Places]:
    periods, most = _finished(history, roll, closed), _LONGEST[roll]
    through, by_end = known or (date.min, {})
    later = [Race(period, "points") for period in periods if period.last > through]
    final = history.final(later[:most])
    if not all(final.values()):
        final |= history.final(later[len(final) :])
    won = {race.period: [row for row in rows if row[1] == rows[0][1]] for race, rows in final.items() if rows}
    won |= {period: by_end[end] for period in periods if (end := calendar.number(period.last)) in by_end}
    return dict(islice(won.items(), most))


def _finished(history: History, roll: Roll, closed: date) -> Sequence[Period | Season]:
    plans = history.league.plans
    if roll != "weeks":
        return list(takewhile(lambda season: season.last <= closed, seasons(plans)))[::-1]
    dates = dates_between(plans[0].start - 2 * calendar.ONE_DAY, closed)
    return [Period.around("week", on) for on in reversed(dates) if on.isoweekday() == 7]


def _stored(history: History, name: str, kind: type[_Sum], closed: date) -> _Sum | None:
    site, league = history.site, history.league
    stored = sums.load(site, league.id, name, kind)
    if stored is None and league.unwritten > league.plans[0].start:
        with if_there_is_room():
            sum_up.ask(site, league.id)
    # A clock that was ahead may have stored days that have not closed.
    return stored if stored and stored.through <= closed else None
