"""Opening a game night's record, the one way in which it changes, and what its tables tell it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from daily import tokens
from daily.features.leagues.service import tables
from daily.features.nights.service import scoring
from daily.features.nights.store import NIGHTS
from daily.features.nights.values import Night, NightTable, Presence, Report, Result, Round
from daily.features.players.service.players import Player, players_of
from daily.features.standings.service.ranking import Row, ranked
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.storage.live_records import LIFE
from daily.table.game import follow_up


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A night with its people's names, the same for every visitor."""

    night: Night
    players: Mapping[str, Player]

    @property
    def revision(self) -> int:
        return self.night.revision

    @cached_property
    def standings(self) -> list[Row]:
        totals = scoring.totals(self.night)
        rows = ranked((self.players[player], points) for player, (points, _) in totals.items())
        return [replace(row, figures={"deals": totals[row.player.id][1]}) for row in rows]


def find_night(site: Site, night_id: str) -> Night | None:
    return NIGHTS.load(site, night_id) if tokens.well_formed(night_id) else None


def open_night(site: Site, night_id: str) -> Night:
    if (night := find_night(site, night_id)) is None:
        message = N_("There is no game night at this link. One is cleared away {days} days after it was last played.")
        raise NotFound(message, days=LIFE.days)
    return night


def nights_of(site: Site, player: str) -> list[Night]:
    """The latest to change first."""
    return _still_naming(site, player, NIGHTS.listed(site, player))


def under_way(site: Site, player: str) -> list[Night]:
    """Those of them that are not over."""

    def unlist_if_left(night: Night) -> None:
        if player not in night.guests:
            NIGHTS.unlist(site, player, night.id)

    return [night for night in NIGHTS.under_way(site, player, unlist_if_left) if player in night.guests]


def latest_of(site: Site, player: str, finished: int) -> tuple[list[Night], list[Night]]:
    """Those that are under way, and the last few that are over."""
    return under_way(site, player), _still_naming(site, player, NIGHTS.listed_as_over(site, player, 0, finished))


def _still_naming(site: Site, player: str, listed: list[str]) -> list[Night]:
    return [night for night in NIGHTS.load_all(site, listed) if player in night.guests]


def snapshot_of(site: Site, night: Night) -> Snapshot:
    return Snapshot(night, {player.id: player for player in players_of(site, list(night.guests))})


def change(site: Site, night_id: str, edit: Callable[[Night], Night], *, always: bool = False) -> Night:
    """Store an edit, starting over if another request gets in first. ``always`` redraws the room in any case."""
    while True:
        before = open_night(site, night_id)
        if (edited := edit(before)) == before and not always:
            return before
        if saved := NIGHTS.save(site, edited, before):
            if saved.over:
                follow_up([partial(count_for_league, site, saved), partial(NIGHTS.list_as_over, site, saved)])
            return saved


def count_for_league(site: Site, night: Night) -> None:
    """Doing it again changes nothing."""
    if night.league and night.over:
        points = {player: points for player, (points, _) in scoring.totals(night).items()}
        tables.count_night(site, night.league, night.id, points, night.waiting_since)


def note_reports(site: Site, night_id: str, reports: Mapping[str, Report]) -> Night | None:
    """Store the tables' reports. A report that is late, or says nothing new, changes nothing."""

    def edit(night: Night) -> Night:
        for table_id, report in reports.items():
            night = _reported(site, night, table_id, report)
        return night

    try:
        return change(site, night_id, edit)
    except NotFound:  # The tables can outlast their room.
        return None


def with_round(night: Night, number: int, played: Round) -> Night:
    return replace(night, rounds=(*night.rounds[:number], played, *night.rounds[number + 1 :]))


def with_table(night: Night, table: NightTable) -> Night:
    rounds = (replace(r, tables=tuple(table if t.id == table.id else t for t in r.tables)) for r in night.rounds)
    return replace(night, rounds=tuple(rounds))


def _with_holders(result: Result, known: Result) -> Result:
    """A table forgets whoever deletes their record, but the room keeps their deals for a nameless row."""
    return result._replace(players=tuple(now or was for now, was in zip(result.players, known.players, strict=True)))


def _reported(site: Site, night: Night, table_id: str, report: Report) -> Night:
    if (place := night.place_of(table_id)) is None:
        return night
    played = night.rounds[place[0]]
    table = played.tables[place[1]]
    old = table.report
    report = report._replace(
        results=(*map(_with_holders, report.results, old.results), *report.results[len(old.results) :])
    )
    # Compare results before revisions, since a restored backup may have the table from an earlier moment.
    late = (len(report.results), report.revision) <= (len(old.results), old.revision)
    if old.done or late or report._replace(revision=old.revision) == old:
        return night
    guests = dict(night.guests)
    if played is night.playing:
        for player in set(night.players) & (set(old.away) ^ set(report.away)):
            guests[player] = Presence.AWAY if player in report.away else Presence.HERE
    since = site.now() if report.done or len(report.results) > len(old.results) else night.waiting_since
    return with_table(replace(night, guests=guests, waiting_since=since), replace(table, report=report))
