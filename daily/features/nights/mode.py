"""Playing a game night. Each of its tables is a match that was handed the round's cards.

The room is written first and its tables follow, so `mend` can finish whatever a crash has left undone.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from daily.bots import Level
from daily.deals.match_options import Options
from daily.features.matches.service import night_tables, playing, seating
from daily.features.matches.service import records as matches
from daily.features.matches.values.match_record import MatchRecord
from daily.features.nights.service import records, room
from daily.features.nights.store import NIGHTS
from daily.features.nights.values import Night, Presence, Round, Seats
from daily.jobs import Lane, job, now_and_then
from daily.refusals import N_, Conflict, NotFound
from daily.site import Site
from daily.table.codec import unpack_deal
from daily.table.game import follow_up


def start_round(site: Site, night_id: str, player: str, number: int, length: int, deals: int) -> Night:
    """Whoever has kept a table of the last round waiting gets no seat in this one, until they show up."""
    before = records.open_night(site, night_id)
    tables = before.rounds[-1].tables if before.rounds else ()
    last = list(filter(None, (matches.find_match(site, table.id) for table in tables)))
    absent = [each.to_move for each in last if each.to_move and site.now() >= playing.turn_given_up_at(each)]
    night = mend(site, room.start_round(site, night_id, player, number, length, deals, absent))
    if len(night.rounds) > len(before.rounds):  # Tell those who are still reading a score sheet.
        follow_up(partial(matches.announce, site, each.id) for each in last if each.match.over)
    return night


def take_seat(site: Site, night_id: str, player: str) -> Night:
    """Take over from a bot, beside a person if there is one without a partner."""
    record = matches.open_match(site, room.claim_table(site, night_id, player).id)
    if player not in record.players:
        if not (seats := seating.open_seats(record, player)):
            raise Conflict(N_("No seat is free in this round."))
        seating.sit(site, record.id, player, max(seats, key=lambda seat: seat.partner in record.people), sent=True)
    return mend(site, records.open_night(site, night_id))


def mend(site: Site, night: Night) -> Night:
    """Bring the tables and the room into step. It changes nothing when they are."""
    opened, reports = [], {}
    for number, played in enumerate(night.rounds):
        if not played.bots:
            play_with_bots.ask(site, night.id, number)
        for table in (table for table in played.tables if not table.report.done):
            if (
                record := matches.find_match(site, table.id)
            ) is None and table.report.revision:  # It has been cleared away.
                reports[table.id] = table.report._replace(revision=table.report.revision + 1, done=True)
                continue
            if record is None:
                undealt = _undealt(site, night, played, table.id, table.drawn)
                record = matches.save_new(site, undealt)
                opened.append((undealt, record))
            for gone in (player for player in record.people.values() if night.guests.get(player) is Presence.LEFT):
                record = seating.leave(site, table.id, gone)
            if played.cut_short:
                finish_table.ask(site, table.id)
            reports[table.id] = night_tables.report_of(record)
    # One write for all the tables, so that the room is drawn once.
    night = (records.note_reports(site, night.id, reports) if reports else None) or night
    for undealt, record in opened:
        follow_up(matches.steps_after(site, undealt, record))
    return night


@job("play-with-bots", Lane.PROMPT)
def play_with_bots(site: Site, night_id: str, number: int) -> None:
    """The round's table of bots, against which every other is scored too."""
    if (night := records.find_night(site, night_id)) is None or (played := night.rounds[number]).bots:
        return
    table = matches.played_out(matches.with_new_deal(_undealt(site, night, played, "", (None,) * 4)))
    results = night_tables.results_of(table)
    records.change(
        site, night_id, lambda now: records.with_round(now, number, replace(now.rounds[number], bots=results))
    )


@job("finish-table", Lane.PROMPT)
def finish_table(site: Site, table_id: str) -> None:
    with suppress(NotFound):
        matches.change(site, table_id, matches.played_out)


@job("mend-nights", Lane.LATER, every=timedelta(minutes=1))
def mend_all(site: Site) -> None:
    now_and_then(site, "mend-nights", partial(_mend_all, site))


def _mend_all(site: Site) -> None:
    for night in NIGHTS.every(site):
        records.count_for_league(site, mend(site, night))


def _undealt(site: Site, night: Night, played: Round, table_id: str, players: Seats) -> MatchRecord:
    """Every bot is Hard, so that no table has an easier time than another."""
    options = Options(level=Level.HARD, teach=False, length=night.deals, rules=night.rules)
    record = matches.new_record(site, table_id, options, host=None, first_dealer=played.dealer)
    cards = tuple(unpack_deal(packed, night.rules)[0] for packed in played.cards)
    return replace(record, players=players, night=night.id, cards=cards)
