"""Playing again with the same people."""

from contextlib import suppress
from dataclasses import replace

from daily import tokens
from daily.features.leagues.service import tables
from daily.features.matches.service.line import with_newcomers
from daily.features.matches.service.records import (
    announce,
    change,
    last_played,
    new_record,
    open_match,
    own_seat,
    save_new,
)
from daily.features.matches.service.seating import open_seats, sit
from daily.features.matches.values.match_record import MatchRecord, without
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site
from daily.spades import Seat


def rematch(site: Site, match_id: str, player: str) -> MatchRecord:
    """The next match that is not over. The first to ask makes it, with the others' seats kept for them."""
    old = open_match(site, match_id)
    seat = Seat.SOUTH if player in old.line else own_seat(old, player)
    if old.night:
        raise NotAllowed(N_("A game night’s seats are given out in its room."))
    if not old.over:
        raise Conflict(N_("This match is not over yet."))
    last, new = last_played(site, old)
    new = new or _make(site, old, last, player, seat)
    if new.seat_of(player) is None and (seats := open_seats(new, player)):
        with suppress(Conflict):
            return sit(site, new.id, player, min(seats, key=lambda s: (new.kept_for[s] != player, s is not seat)))
    return new


def _make(site: Site, old: MatchRecord, last: MatchRecord, player: str, seat: Seat) -> MatchRecord:
    """A match like ``old``, to follow ``last``. Its id is stored first, so that two who ask at once make only one."""
    last = change(site, last.id, lambda record: replace(record, rematch=record.rematch or tokens.spoken_token()))
    assert last.rematch
    made = new_record(site, last.rematch, old.options, player, seat)
    made = replace(made, with_friends=old.with_friends, league=old.league, kept_for=without(old.players, player))
    new = save_new(site, with_newcomers(made, old) if old.line else made)
    if old.league:
        tables.note_gathering(site, old.league, "table", new.id)
    announce(site, old.id)
    return new
