"""The line of watchers who wait for a seat at a table."""

from dataclasses import replace

from daily.features.matches.service.records import (
    change,
    last_played,
    open_match,
)
from daily.features.matches.values.match_record import MatchRecord, without
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site

MOST_IN_LINE = 12


def join_line(site: Site, match_id: str, player: str) -> MatchRecord:
    """Wait for the next seat that comes free, here or in the rematch. `seating.leave` undoes it."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.night or not record.with_friends:
            raise NotAllowed(N_("Nobody can queue at this table."))
        if player in (*record.players, *record.kept_for, *record.line):
            return record
        if len(record.line) >= MOST_IN_LINE:
            raise Conflict(N_("At most {limit} people can queue at a table."), limit=MOST_IN_LINE)
        return with_seats_offered(replace(record, line=(*record.line, player)))

    last, new = last_played(site, open_match(site, match_id))
    return change(site, (new or last).id, edit)


def out_of_line(record: MatchRecord, player: str) -> MatchRecord:
    line = tuple(other for other in record.line if other != player)
    return with_seats_offered(replace(record, kept_for=without(record.kept_for, player), line=line))


def with_seats_offered(record: MatchRecord) -> MatchRecord:
    """Each free seat is kept for the next in line."""
    kept_for, line = list(record.kept_for), list(record.line)
    for seat in () if record.over else record.match.seating.seats:
        if line and not (record.players[seat] or kept_for[seat]):
            kept_for[seat] = line.pop(0)
    return replace(record, kept_for=tuple(kept_for), line=tuple(line))


def with_newcomers(new: MatchRecord, old: MatchRecord) -> MatchRecord:
    """A rematch in which the winners stay. The line takes the bots' seats and then the losers', who go to its end."""
    seating, seats, line = old.match.seating, list(old.players), list(old.line)
    given_up = [seat for seat in seating.seats if not seats[seat] or seating.side(seat) != old.match.winner]
    for seat in sorted(given_up, key=lambda seat: bool(seats[seat]))[: len(line)]:
        line += filter(None, [seats[seat]])
        seats[seat] = line.pop(0)
    return replace(new, players=(None,) * len(seats), host=None, kept_for=tuple(seats), line=tuple(line))
