"""Opening a match's record, and the one way in which it changes."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial

from daily import tokens
from daily.bots import Level, choose
from daily.deals.match_options import Options
from daily.features.leagues.service import tables
from daily.features.matches.service import night_tables
from daily.features.matches.service.finished_deals import count_deal, settle_progress
from daily.features.matches.store import outcomes
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.store.outcomes import Outcome
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Role
from daily.features.nights.service.records import note_reports
from daily.features.reminders.service import notes
from daily.features.reminders.values import Note, Occasion
from daily.refusals import N_, NotAllowed, NotFound
from daily.site import Site
from daily.spades import Deal, Seat, shuffled_hands
from daily.storage.live_records import LIFE
from daily.table.game import Step, follow_up

FRIENDS = "friends"
_PUSH_AFTER = timedelta(seconds=30)
"""A turn that its player has not been shown for this long is pushed to them, if they have asked for that."""


def new_record(
    site: Site,
    match_id: str,
    options: Options,
    host: str | None,
    seat: Seat = Seat.SOUTH,
    first_dealer: Seat | None = None,
) -> MatchRecord:
    """A table for friends, with only its host seated. It is not stored yet."""
    return MatchRecord(
        id=match_id,
        with_friends=True,
        level=options.level,
        teach=options.teach,
        match=options.undealt(first_dealer),
        players=tuple(host if place is seat else None for place in Seat),
        host=host,
        waiting_since=site.now(),
    )


def find_match(site: Site, match_id: str) -> MatchRecord | None:
    return MATCHES.load(site, match_id) if tokens.well_formed(match_id) else None


def open_match(site: Site, match_id: str) -> MatchRecord:
    if (record := find_match(site, match_id)) is None:
        message = N_("There is no table at this link. A table is cleared away {days} days after its last move.")
        raise NotFound(message, days=LIFE.days)
    return record


def last_played(site: Site, record: MatchRecord) -> tuple[MatchRecord, MatchRecord | None]:
    """Follow a match's rematches to the last that is over. Gives that one, and its own rematch if there is one."""
    while True:
        following = MATCHES.load(site, record.rematch) if record.rematch else None
        if following is None or not following.over:
            return record, following
        record = following


def own_seat(record: MatchRecord, player: str) -> Seat:
    if (seat := record.seat_of(player)) is None:
        raise NotAllowed(N_("You do not have a seat at this table."))
    return seat


def change(site: Site, match_id: str, edit: Callable[[MatchRecord], MatchRecord]) -> MatchRecord:
    """Store an edit with all that the bots do after it, starting over if another request gets in first."""
    while True:
        before = open_match(site, match_id)
        if (edited := edit(before)) == before:
            return before
        if saved := save(site, edited, before):
            follow_up(steps_after(site, before, saved))
            return saved


def save(site: Site, record: MatchRecord, before: MatchRecord | None = None) -> MatchRecord | None:
    """One write takes the table to a person's turn, so no crash can leave it waiting for a bot."""
    if record.started and not (record.people or record.night):
        return record if MATCHES.remove(site, record) else None
    moves_before = before.move_number if before else 0
    record = _played_on(record.noting_movers(moves_before))
    if record.move_number != moves_before:
        record = replace(record, waiting_since=site.now())
    return MATCHES.save(site, record, before)


def save_new(site: Site, record: MatchRecord) -> MatchRecord:
    """Store a new match, or give the one that already has its id. Only a table of friends waits to be started."""
    has_lobby = record.with_friends and not record.night
    return save(site, record if has_lobby else with_new_deal(record)) or open_match(site, record.id)


def steps_after(site: Site, before: MatchRecord, record: MatchRecord) -> Iterator[Step]:
    """What a saved change leads to elsewhere. The job `find_owed` finds an outcome or a deal that is still owed."""
    if record.over and record.people:
        yield partial(_wind_up, site, record)
    if (done := len(record.match.finished_deals)) > len(before.match.finished_deals):
        yield partial(count_deal.ask, site, record.id, done)
    if record.take_backs and not before.take_backs:
        yield partial(settle_progress, site, *record.people.values())
    if record.night and (done, record.history) != (len(before.match.finished_deals), before.history):
        yield partial(note_reports, site, record.night, {record.id: night_tables.report_of(record)})
    new_turn = (record.started, record.move_number) != (before.started, before.move_number)
    if new_turn and len(record.people) > 1 and record.to_move:
        yield partial(notes.leave, site, record.to_move, Note(Occasion.TURN, record.id), _PUSH_AFTER)


def _wind_up(site: Site, record: MatchRecord) -> None:
    """Count first. If a crash comes between, the match is still listed as under way, so its next reader counts it."""
    count_outcome(site, record, *record.people.values())
    MATCHES.list_as_over(site, record)


def announce(site: Site, match_id: str) -> MatchRecord:
    """Redraw every open page, after a change to something outside the record, such as a player's name."""
    while not (saved := save(site, before := open_match(site, match_id), before)):
        pass
    return saved


def counts_for(record: MatchRecord, player: str) -> bool:
    """Whether the match is the player's to win or lose: they have made at least half of their seat's moves."""
    return player in _main_players(record, own_seat(record, player))


def _main_players(record: MatchRecord, seat: Seat) -> list[str]:
    numbers = range(1, len(record.match.deals) + 1)
    moves = Counter(mover for number in numbers for at, mover in record.movers(number) if at is seat)
    return [who for (role, who), made in moves.items() if who and role is Role.PERSON and 2 * made >= moves.total()]


def count_outcome(site: Site, record: MatchRecord, *players: str) -> None:
    """Record a finished match for its league and its players. Doing it again changes nothing."""
    if not (match := record.match).over or record.night or record.take_backs:
        return
    if record.league:
        # Players who have left count too, so that nobody escapes a loss by leaving before the last card.
        counted = [next(iter(_main_players(record, seat)), None) for seat in match.seating.seats]
        tables.count_match(site, record.league, record.id, counted, match, record.waiting_since)
    against = FRIENDS if record.with_friends else record.level
    for player in players:
        if counts_for(record, player):
            leads = match.seating.side(own_seat(record, player)) in match.leaders
            outcomes.add(site, player, record.id, Outcome(against, leads and not match.drawn, leads and match.drawn))


def bots_at(record: MatchRecord) -> dict[Seat, Level]:
    people, seating = record.people, record.match.seating
    return {
        seat: Level.HARD if seat in people or seating.partner(seat) in people else record.level
        for seat in seating.seats
        if seat in record.away or seat not in people
    }


def with_deal(record: MatchRecord, deal: Deal) -> MatchRecord:
    """The record with its current deal further on."""
    return replace(record, match=replace(record.match, deals=(*record.match.deals[:-1], deal)))


def with_new_deal(record: MatchRecord) -> MatchRecord:
    match, dealt = record.match, len(record.match.deals)
    luck = random.SystemRandom()
    hands = record.cards[dealt] if dealt < len(record.cards) else shuffled_hands(luck.randrange, match.rules)
    return replace(record, match=match.dealt(hands), resting=frozenset())


def played_out(record: MatchRecord) -> MatchRecord:
    """The record once bots have stood in for everyone, to the end."""
    return record if record.over else _played_on(replace(record, away=frozenset(record.people)), alone=True)


def replied(record: MatchRecord, deal: Deal) -> Deal:
    bots = bots_at(record)
    while (seat := deal.turn) is not None and (seat in bots or seat in record.resting):
        if seat not in bots:
            deal = deal.after(deal.legal[0])
            continue
        # At a game night each deal is scored by itself, so a bot that is behind must not gamble to catch up.
        view = replace(deal.view(), scores=(0, 0), deals_left=None) if record.night else deal.view()
        deal = deal.after(choose(bots[seat], view))
    return deal


def _played_on(record: MatchRecord, *, alone: bool = False) -> MatchRecord:
    # With every person away the bots would play the whole match out, so they wait.
    while record.started and (alone or len(bots_at(record)) < record.match.seating.size):
        record = with_deal(record, replied(record, record.match.deals[-1]))
        if not record.match.needs_cards:
            break
        record = with_new_deal(record)
    return record
