"""A match under way: score sheets, talk, and bots that stand in for people."""

from dataclasses import replace
from datetime import datetime

from daily.features.matches.service.night_tables import check_may_look
from daily.features.matches.service.records import change, own_seat
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import seats_held
from daily.features.matches.values.talk import Call, Phrase, Remark
from daily.features.reminders.service import notes
from daily.features.reminders.values import Note, Occasion
from daily.refusals import N_, Conflict, NotFound
from daily.site import Site
from daily.spades import Deal, Seat
from daily.storage.connection import if_there_is_room
from daily.table.following import PATIENCE
from daily.table.shortcuts import Shortcuts

_CALLS = 2
"""How many of the watchers' remarks are kept."""


def shown_deal_number(record: MatchRecord, seat: Seat | None) -> int:
    """From 1. A finished deal stays until the person goes on, and for a watcher until anyone has."""
    finished = len(record.match.finished_deals)
    read = max(record.sheets_read) if seat is None else record.sheets_read[seat]
    return finished if read < finished else len(record.match.deals)


def allowed(record: MatchRecord, seat: Seat) -> Shortcuts:
    warning = N_("The whole match, finished deals too, will then be left out of your wins, losses and progress.")
    return Shortcuts(
        rest=True,
        take_back=not record.with_friends,
        warning="" if record.take_backs else warning,
        in_company=len(record.people) > 1,
        resting=seat in record.resting,
    )


def is_reading(record: MatchRecord, seat: Seat) -> bool:
    """Whether the person has yet to go on from the last score sheet."""
    return record.sheets_read[seat] < len(record.match.finished_deals)


def reviewed_seat(record: MatchRecord, player: str, number: int) -> Seat:
    """The seat that the player had in that finished deal, or else the one that they have now."""
    if record.seat_of(player) is not None or seats_held(record.history, player):
        finished_deal(record, number)
        for seat, mover in record.movers(number):
            if mover.player == player:
                return seat
    return own_seat(record, player)


def finished_deal(record: MatchRecord, number: int) -> Deal:
    if not 1 <= number <= len(record.match.finished_deals):
        raise NotFound(N_("This match has no finished deal with that number."))
    return record.match.deals[number - 1]


def go_on(site: Site, match_id: str, player: str, deal_number: int) -> MatchRecord:
    """Close that deal's score sheet. If another deal has ended since, its sheet stays, since it has not been seen."""

    def edit(record: MatchRecord) -> MatchRecord:
        seat = own_seat(record, player)
        if deal_number != len(record.match.finished_deals):
            return record
        # Both were reading the score sheet, so nobody was kept waiting. The minute for the turn starts now.
        if is_reading(record, seat) and record.turn is not None and is_reading(record, record.turn):
            record = replace(record, waiting_since=site.now())
        return caught_up(record, seat)

    return change(site, match_id, edit)


def say(site: Site, match_id: str, player: str, phrase: Phrase) -> MatchRecord:
    def edit(record: MatchRecord) -> MatchRecord:
        check_started(record)
        if record.with_friends and player not in record.players:
            check_may_look(site, record, player)
            calls = (
                *(call for call in record.calls if call.player != player),
                Call(player, phrase, record.move_number),
            )
            return replace(record, calls=calls[-_CALLS:])
        seat = own_seat(record, player)
        others = (remark for remark in record.talk if remark.seat is not seat)
        return replace(record, talk=tuple(sorted((*others, Remark(seat, phrase, record.move_number)))))

    return change(site, match_id, edit)


def note_seen(site: Site, record: MatchRecord, player: str) -> None:
    """The player has the table in front of them, so their turn need not be pushed."""
    if len(record.people) > 1 and record.to_move == player:
        with if_there_is_room():
            notes.withdraw(site, player, Note(Occasion.TURN, record.id))


def turn_given_up_at(record: MatchRecord) -> datetime:
    """When the others may let a bot play for the person whose turn it is."""
    return record.waiting_since + PATIENCE


def let_bot_play(site: Site, match_id: str, player: str, absent: Seat) -> MatchRecord:
    def edit(record: MatchRecord) -> MatchRecord:
        seat = own_seat(record, player)
        if absent in record.away:
            return record
        awaited = absent is not seat and record.turn is absent and absent in record.people
        if not awaited or site.now() < turn_given_up_at(record):
            raise Conflict(N_("A bot can stand in only for someone else who has been away on their turn for a minute."))
        return replace(record, away=record.away - {seat} | {absent})

    return change(site, match_id, edit)


def come_back(site: Site, match_id: str, player: str) -> MatchRecord:
    return change(site, match_id, lambda record: replace(record, away=record.away - {own_seat(record, player)}))


def caught_up(record: MatchRecord, seat: Seat) -> MatchRecord:
    """The record with that seat marked as present, and as having read every score sheet so far."""
    read = list(record.sheets_read)
    read[seat] = len(record.match.finished_deals)
    return replace(record, sheets_read=tuple(read), away=record.away - {seat})


def check_started(record: MatchRecord) -> None:
    if not record.started:
        raise Conflict(N_("This match has not started yet."))
