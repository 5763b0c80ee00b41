"""A league's weeks. A finished one is written down when first asked for, and always before a member goes."""

from dataclasses import dataclass
from datetime import date

from daily.features.leagues import store
from daily.features.leagues.service.scoring import totals
from daily.features.leagues.store import League, WeekRows, Win
from daily.features.standings.service import finishing
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.site import Site
from daily.storage.connection import if_there_is_room


@dataclass(frozen=True)
class FinishedWeek:
    win: Win
    unwritten_rows: WeekRows | None = None


def finished_weeks(site: Site, league: League) -> dict[date, FinishedWeek]:
    """By Monday, oldest first."""
    weeks = _finished_weeks(site, league)
    with if_there_is_room():
        _write(site, league, weeks)
    return weeks


def write_down(site: Site, league: League) -> None:
    _write(site, league, _finished_weeks(site, league))


def rows_of(site: Site, league: League, monday: date, week: FinishedWeek) -> WeekRows:
    return store.week_rows(site.redis, league.id, monday) if week.unwritten_rows is None else week.unwritten_rows


def _finished_weeks(site: Site, league: League) -> dict[date, FinishedWeek]:
    wins, written = store.wins(site.redis, league.id), store.weeks_with_rows(site.redis, league.id)
    final, weeks = finishing.final_through(site), {}
    # A league founded early on a Monday is in time for the week before.
    week = Period.around("week", league.founded - calendar.ONE_DAY)
    while week.last <= final:
        if week.first not in wins:
            rows = totals(site, league, week, week.dates)
            best = rows[0][1] if rows else 0.0
            weeks[week.first] = FinishedWeek(Win(tuple(one for one, total in rows if total == best), best), rows)
        else:
            win = wins[week.first]
            weeks[week.first] = FinishedWeek(win, None if week.first in written else _around(site, league, week, win))
        week = week.next
    return weeks


def _around(site: Site, league: League, week: Period, win: Win) -> WeekRows:
    """The ranking of a week of which format 1 kept the winners alone. They stand."""
    others = [row for row in totals(site, league, week, week.dates) if row[0] not in win.winners]
    return [*((winner, win.total) for winner in win.winners), *(row for row in others if row[1] < win.total)]


def _write(site: Site, league: League, weeks: dict[date, FinishedWeek]) -> None:
    for monday, week in weeks.items():
        if week.unwritten_rows is not None:
            store.finish_week(site.redis, league.id, monday, week.win, week.unwritten_rows)
