"""Making a table, taking and leaving seats, and starting."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from daily.bots import Level
from daily.services import players
from daily.services.refusals import N_, Conflict, NotAllowed
from daily.services.site import Site
from daily.services.tables.changing import PATIENCE, change, new_table_id, open_table, own_seat, save, with_new_deal
from daily.spades import Match, Seat
from daily.store import tables
from daily.store.table_record import Table

LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


@dataclass(frozen=True, kw_only=True)
class Options:
    level: Level = Level.MEDIUM
    target: int = 500
    blind_nil: bool = False
    teach: bool = True

    @classmethod
    def of(cls, table: Table) -> "Options":
        return cls(level=table.level, target=table.match.target, blind_nil=table.match.blind_nil, teach=table.teach)


def make_table(site: Site, player: str, options: Options, *, with_friends: bool) -> Table:
    """A table with its maker at South. Against bots it has already started."""
    return _make(site, new_table_id(), player, Seat.SOUTH, options, with_friends)


def sit(site: Site, table_id: str, player: str, seat: Seat) -> Table:
    """Take a free seat, or move to one."""

    def edit(table: Table) -> Table:
        if table.players[seat] == player:
            return table
        _check_not_started(table)
        if table.players[seat]:
            raise Conflict(N_("Someone else has just taken that seat."))
        seated = [None if other == player else other for other in table.players]
        seated[seat] = player
        table = replace(table, players=tuple(seated))
        return table if table.host else _hosted(site, table, player)

    return change(site, table_id, edit)


def leave(site: Site, table_id: str, player: str) -> Table:
    """Give the seat up for good. After the start a bot takes it, and the last person to go ends the table."""

    def edit(table: Table) -> Table:
        if (seat := table.seat_of(player)) is None:
            return table
        seated = tuple(None if other == player else other for other in table.players)
        table = replace(table, players=seated, away=table.away - {seat})
        if table.away == table.people.keys():
            # Somebody has to be waited for.
            table = replace(table, away=frozenset())
        return _hosted(site, table, next(iter(table.people.values()), None)) if table.host == player else table

    table = change(site, table_id, edit)
    tables.unlist(site.redis, player, table_id)
    return table


def rename(site: Site, table_id: str, player: str, typed: str) -> Table:
    """Change the player's name, and show it to the table."""
    own_seat(open_table(site, table_id), player)
    players.rename(site, player, typed)
    # Names are not in the table's record, but a new revision is what makes every page look again.
    while not (table := save(site, before := open_table(site, table_id), before.move_number)):
        pass
    return table


def set_options(site: Site, table_id: str, player: str, options: Options, *, start: bool = False) -> Table:
    def edit(table: Table) -> Table:
        if table.host != player:
            raise NotAllowed(N_("Only the host can set the options and start."))
        if start and table.started:
            return table
        _check_not_started(table)
        match = replace(table.match, target=options.target, blind_nil=options.blind_nil)
        table = replace(table, level=options.level, teach=options.teach, match=match)
        return replace(with_new_deal(table), waiting_since=site.now()) if start else table

    return change(site, table_id, edit)


def note_presence(site: Site, table: Table, player: str) -> None:
    """The player has the table open, which matters only for a host who has yet to start."""
    if table.host == player and not table.started:
        tables.see_host(site.redis, table.id, site.now())


def host_given_up_at(site: Site, table: Table) -> datetime:
    """When another person may become the host, unless the host shows up first."""
    return max(table.waiting_since, tables.host_seen(site.redis, table.id) or table.waiting_since) + PATIENCE


def become_host(site: Site, table_id: str, player: str) -> Table:
    def edit(table: Table) -> Table:
        own_seat(table, player)
        if table.host == player:
            return table
        _check_not_started(table)
        if site.now() < host_given_up_at(site, table):
            raise Conflict(N_("The host was here less than a minute ago."))
        return _hosted(site, table, player)

    return change(site, table_id, edit)


def rematch(site: Site, table_id: str, player: str) -> Table:
    """The table that follows a finished one. The first to ask makes it; the others get their old seats, if free."""

    def edit(table: Table) -> Table:
        own_seat(table, player)
        if table.match.winner is None:
            raise Conflict(N_("This match is not over yet."))
        return table if table.rematch else replace(table, rematch=new_table_id())

    old = change(site, table_id, edit)
    assert old.rematch
    seat = own_seat(old, player)
    new = _make(site, old.rematch, player, seat, Options.of(old), old.with_friends)
    if new.seat_of(player) is None:
        with suppress(Conflict):
            return sit(site, new.id, player, seat)
    return new


def _make(site: Site, table_id: str, player: str, seat: Seat, options: Options, with_friends: bool) -> Table:
    """A new table, or the one that already has this id."""
    table = Table(
        id=table_id,
        with_friends=with_friends,
        level=options.level,
        teach=options.teach,
        match=Match(target=options.target, blind_nil=options.blind_nil, first_dealer=secrets.choice(list(Seat))),
        players=tuple(player if place is seat else None for place in Seat),
        host=player,
        waiting_since=site.now(),
    )
    return save(site, table if with_friends else with_new_deal(table)) or open_table(site, table_id)


def _hosted(site: Site, table: Table, host: str | None) -> Table:
    return replace(table, host=host, waiting_since=table.waiting_since if table.started else site.now())


def _check_not_started(table: Table) -> None:
    if table.started:
        raise Conflict(N_("This match has already started."))
