"""A league's finished seasons. Like a week, one is written down when first asked for, and before a member goes."""

from contextlib import nullcontext
from itertools import takewhile

from daily.features.leagues import store
from daily.features.leagues.service.scoring import totals
from daily.features.leagues.store import League, WeekRows
from daily.features.standings.service import finishing
from daily.puzzle.seasons import Season, seasons
from daily.site import Site
from daily.storage.connection import if_there_is_room


def finished_seasons(site: Site, league: League, *, must_write: bool = False) -> dict[Season, WeekRows]:
    """Oldest first, each with its ranking."""
    written, final, found = store.finished_seasons(site.redis, league.id), finishing.final_through(site), {}
    for season in takewhile(lambda season: season.last <= final, seasons(league.plans)):
        if (rows := written.get(season.last)) is None:
            rows = totals(site, league, season, season.dates)
            with nullcontext() if must_write else if_there_is_room():
                store.finish_season(site.redis, league.id, season.last, rows)
        found[season] = rows
    return found


def leaders(rows: WeekRows) -> list[str | None]:
    return [member for member, total in rows if total == rows[0][1]]
