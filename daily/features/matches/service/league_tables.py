"""The tables at which a league's members meet."""

from dataclasses import replace
from datetime import timedelta

from daily.features.leagues.service import leagues, tables
from daily.features.leagues.values import League
from daily.features.matches.service.records import (
    last_played,
    new_record,
    save_new,
)
from daily.features.matches.service.rematches import rematch
from daily.features.matches.service.seating import open_seats
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord
from daily.site import Site

_LATEST = 20
"""How many of a player's latest tables are searched for a league's rematch."""
_OPEN_FOR = timedelta(hours=2)
"""A league shows a table until nothing has happened there for this long."""


def open_league_table(site: Site, player: str, league_id: str, *, another: bool = False) -> MatchRecord:
    """A rematch that keeps the player's seat, or else an open table with the league's options, even a full one.

    A second table is made only for someone who has asked for ``another``.
    """
    league = leagues.league_of(site, player, league_id)
    if not another and (ended := _awaiting_rematch(site, league, player)):
        return rematch(site, ended.id, player)
    found = [record for record in league_tables(site, league) if record.options == league.options]
    if another:  # On a double tap, give the table that the first tap made.
        found = [record for record in found if list(record.people.values()) == [player] and not record.started]
    if found:
        return min(found, key=lambda record: (player not in record.players, not open_seats(record, player)))
    made = new_record(site, tables.next_id(site, league, "table"), league.options, player)
    record = save_new(site, replace(made, league=league.id))
    tables.note_gathering(site, league.id, "table", record.id)
    return record


def league_tables(site: Site, league: League) -> list[MatchRecord]:
    """Those at which people are gathering or playing, the latest first."""
    found = MATCHES.load_all(site, tables.gatherings(site, league, "table"))
    return [record for record in found if record.people and not record.over and _is_fresh(site, record)]


def _awaiting_rematch(site: Site, league: League, player: str) -> MatchRecord | None:
    """A match of the player's in this league whose rematch has a seat for them."""
    for own in MATCHES.load_all(site, MATCHES.listed(site, player)[:_LATEST]):
        new = last_played(site, own)[1] if own.league == league.id and player in own.players else None
        if new and _is_fresh(site, new) and player in (*new.kept_for, *new.players):
            return own
    return None


def _is_fresh(site: Site, record: MatchRecord) -> bool:
    return site.now() - record.waiting_since < _OPEN_FOR
