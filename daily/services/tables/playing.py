"""A match under way: moves, score sheets, Teach, and bots that stand in for people."""

from dataclasses import replace
from datetime import datetime

from daily.bots import Advice, Level, advise
from daily.services.refusals import N_, Conflict, NotAllowed, NotFound
from daily.services.site import Site
from daily.services.tables.changing import PATIENCE, bots_at, change, own_seat, with_deal
from daily.services.turns import take_turn
from daily.spades import Deal, Move, Seat
from daily.store.table_record import Table


def shown_deal_number(table: Table, seat: Seat | None) -> int:
    """From 1. A finished deal stays until the person goes on, and for a watcher until anyone has."""
    finished = len(table.match.finished_deals)
    read = max(table.sheets_read) if seat is None else table.sheets_read[seat]
    return finished if read < finished else len(table.match.deals)


def finished_deal(table: Table, number: int) -> Deal:
    if not 1 <= number <= len(table.match.finished_deals):
        raise NotFound(N_("This match has no finished deal with that number."))
    return table.match.deals[number - 1]


def play(site: Site, table_id: str, player: str, move_number: int, move: Move) -> Table:
    """Make the move, unless the match has gone past the turn that it was meant for. Gives the table as it stands."""

    def edit(table: Table) -> Table:
        seat = own_seat(table, player)
        _check_started(table)
        if move_number < table.move_number:
            return table
        if move_number > table.move_number:
            raise Conflict(N_("It is not your turn."))
        table = _caught_up(table, seat)
        return with_deal(table, take_turn(table.match.deals[-1], seat, move, bots_at(table)))

    return change(site, table_id, edit)


def go_on(site: Site, table_id: str, player: str, deal_number: int) -> Table:
    """Put that deal's score sheet away. A later one stays, since the person has not seen it."""

    def edit(table: Table) -> Table:
        seat = own_seat(table, player)
        return _caught_up(table, seat) if deal_number == len(table.match.finished_deals) else table

    return change(site, table_id, edit)


def hint(table: Table, player: str) -> Advice:
    seat = own_seat(table, player)
    if not table.teach:
        raise NotAllowed(N_("The host has turned Teach off at this table."))
    if table.turn is not seat:
        raise Conflict(N_("It is not your turn."))
    return advise(Level.HARD, table.match.deals[-1].view(seat))


def turn_given_up_at(table: Table) -> datetime:
    """When the others may let a bot play for the person whose turn it is."""
    return table.waiting_since + PATIENCE


def let_bot_play(site: Site, table_id: str, player: str, absent: Seat) -> Table:
    def edit(table: Table) -> Table:
        seat = own_seat(table, player)
        if absent in table.away:
            return table
        if absent is seat or table.turn is not absent or site.now() < turn_given_up_at(table):
            raise Conflict(N_("A bot can stand in only for someone else who has been away on their turn for a minute."))
        return replace(table, away=table.away - {seat} | {absent})

    return change(site, table_id, edit)


def come_back(site: Site, table_id: str, player: str) -> Table:
    return change(site, table_id, lambda table: replace(table, away=table.away - {own_seat(table, player)}))


def _caught_up(table: Table, seat: Seat) -> Table:
    """The person is here, and has done with every score sheet so far."""
    read = list(table.sheets_read)
    read[seat] = len(table.match.finished_deals)
    return replace(table, sheets_read=tuple(read), away=table.away - {seat})


def _check_started(table: Table) -> None:
    if not table.started:
        raise Conflict(N_("This match has not started yet."))
