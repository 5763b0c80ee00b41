"""Making a table, taking and leaving seats, and starting."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from daily import tokens
from daily.deals.match_options import Options
from daily.features.matches.service.line import out_of_line, with_seats_offered
from daily.features.matches.service.records import (
    announce,
    change,
    new_record,
    open_match,
    own_seat,
    save_new,
    with_new_deal,
)
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord, without
from daily.features.matches.values.seat_history import Event, News, seats_held
from daily.features.players.service import players
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site
from daily.spades import Deal, Hand, Seat
from daily.table.following import PATIENCE

MOST_SPELLS = 200
"""Nobody joins a match whose seats have changed hands this often, which bounds its record."""


def make_match(
    site: Site,
    player: str,
    options: Options,
    *,
    with_friends: bool,
    league: str | None = None,
    cards: Sequence[tuple[Hand, ...]] = (),
    first_dealer: Seat | None = None,
) -> MatchRecord:
    """A table with its maker at South. Against bots it has already started.

    Tables that are given the same ``cards`` and ``first_dealer`` play the same deals. Raises `ImpossibleDeal`.
    """
    record = new_record(site, tokens.spoken_token(), options, player, first_dealer=first_dealer)
    checked = tuple(Deal.start(hands, Seat.SOUTH, rules=options.rules).hands for hands in cards)
    return save_new(site, replace(record, with_friends=with_friends, league=league, cards=checked))


def open_seats(record: MatchRecord, player: str) -> list[Seat]:
    """The seats that the player may take."""
    return [seat for seat in Seat if _why_not(record, player, seat) is None]


def sit(site: Site, match_id: str, player: str, seat: Seat, *, sent: bool = False) -> MatchRecord:
    """Take a free seat or move to one; after the start, take a bot's. At a game night, only if ``sent`` by its room."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.players[seat] == player:
            return record
        if record.night and not sent:
            raise NotAllowed(N_("A game night’s seats are given out in its room."))
        if reason := _why_not(record, player, seat):
            raise Conflict(reason)
        seated, read = list(without(record.players, player)), list(record.sheets_read)
        seated[seat], read[seat] = player, len(record.match.finished_deals)
        record = replace(record, players=tuple(seated), sheets_read=tuple(read))
        record = _with_news(out_of_line(record, player), Event.SAT, seat, player)
        return record if record.host or record.night else _with_host(site, record, player)

    return change(site, match_id, edit)


def leave(site: Site, match_id: str, player: str) -> MatchRecord:
    """Give the seat up. After the start a bot takes it, and the last person to go ends the match."""
    record = change(site, match_id, lambda record: unseated(site, record, player, Event.LEFT))
    if record.started and not (record.people or record.night):
        MATCHES.unlist(site, player, match_id)
    return record


def free_seat(site: Site, match_id: str, player: str, handle: str) -> MatchRecord:
    """The host frees a seat that is taken or kept. The form names the person, so a stale form removes nobody else."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.host != player:
            raise NotAllowed(N_("Only the host can free a seat."))
        if record.over:
            raise Conflict(N_("This match is over."))
        for other in (*record.people.values(), *record.awaited.values()):
            if other != player and players.Player(other).handle == handle:
                return unseated(site, record, other, Event.FREED)
        return record

    return change(site, match_id, edit)


def rename(site: Site, match_id: str, player: str, typed: str) -> MatchRecord:
    """Change the player's name, and show it to the table."""
    own_seat(open_match(site, match_id), player)
    players.rename(site, player, typed)
    return announce(site, match_id)


def set_options(site: Site, match_id: str, player: str, options: Options, *, start: bool = False) -> MatchRecord:
    def edit(record: MatchRecord) -> MatchRecord:
        if record.host != player:
            raise NotAllowed(N_("Only the host can set the options and start."))
        if start and record.started:
            return record
        _check_not_started(record)
        if record.cards and options.rules != record.match.rules:
            raise Conflict(N_("This table’s cards are already dealt, so its rules cannot change."))
        same_seats = options.rules.seating == record.match.rules.seating
        match = options.undealt(record.match.first_dealer if same_seats else None)
        record = replace(record, level=options.level, teach=options.teach, match=match)
        record = record if same_seats else _reseated(record)
        return replace(with_new_deal(record), waiting_since=site.now(), news=()) if start else record

    return change(site, match_id, edit)


def note_presence(site: Site, record: MatchRecord, player: str) -> None:
    """Note that the player has the table open. It is stored only for a host who has yet to start the match."""
    if record.host == player and not record.started:
        MATCHES.see_host(site, record)


def host_given_up_at(site: Site, record: MatchRecord) -> datetime:
    """When another person may become the host, unless the host shows up first."""
    return MATCHES.host_awaited_since(site, record) + PATIENCE


def become_host(site: Site, match_id: str, player: str) -> MatchRecord:
    def edit(record: MatchRecord) -> MatchRecord:
        own_seat(record, player)
        if record.host == player:
            return record
        _check_not_started(record)
        if site.now() < host_given_up_at(site, record):
            raise Conflict(N_("The host was here less than a minute ago."))
        return _with_host(site, record, player)

    return change(site, match_id, edit)


def _reseated(record: MatchRecord) -> MatchRecord:
    """Once the number of players has changed, whoever's seat is gone moves to a free one."""
    size, places = record.match.seating.size, list(zip(record.players, record.kept_for, strict=True))
    for gone in filter(any, places[size:]):
        if (None, None) not in places[:size]:
            raise Conflict(
                N_("This game is for {count}, and more than that have seats. Free a seat first."), count=size
            )
        places[places.index((None, None))] = gone
    seated, kept_for = zip(*places[:size], *[(None, None)] * (len(Seat) - size), strict=True)
    return with_seats_offered(replace(record, players=seated, kept_for=kept_for))


def _why_not(record: MatchRecord, player: str, seat: Seat) -> str | None:
    if seat not in record.match.seating.seats:
        return N_("This table has no such seat.")
    if record.players[seat]:
        return N_("Someone else has just taken that seat.")
    if record.over:
        return N_("This match is over.")
    if not record.with_friends:
        return N_("This is one person’s match against bots.")
    if record.kept_for[seat] not in (None, player):
        return N_("That seat is kept for someone else.")
    if not record.started:
        return None
    if player in record.players:
        return N_("This match has already started.")
    if set(seats_held(record.history, player, record.first_move_of(len(record.match.deals)))) - {seat}:
        return N_("You have held another hand in this deal, so that seat must wait for the next one.")
    if len(record.history) >= MOST_SPELLS:
        return N_("The seats have changed hands too often for anyone else to join this match.")
    return None


def unseated(site: Site, record: MatchRecord, player: str, event: Event) -> MatchRecord:
    record = out_of_line(record, player)
    if (seat := record.seat_of(player)) is None:
        return record
    record = with_seats_offered(replace(record, players=without(record.players, player), away=record.away - {seat}))
    if record.away == record.people.keys():
        # If everyone left is away, wait for them: bots must not play the whole match out.
        record = replace(record, away=frozenset())
    record = _with_news(replace(record, talk=tuple(r for r in record.talk if r.seat is not seat)), event, seat, player)
    if record.host != player:
        return record
    return _with_host(site, record, next((p for s, p in record.people.items() if s not in record.away), None))


def _with_news(record: MatchRecord, event: Event, seat: Seat, player: str) -> MatchRecord:
    """The record with this news, in place of any earlier news of that seat or that person."""
    others = (news for news in record.news if news.seat is not seat and news.player != player)
    return replace(record, news=(*others, News(event, seat, player, record.move_number)))


def _with_host(site: Site, record: MatchRecord, host: str | None) -> MatchRecord:
    return replace(record, host=host, waiting_since=record.waiting_since if record.started else site.now())


def _check_not_started(record: MatchRecord) -> None:
    if record.started:
        raise Conflict(N_("This match has already started."))
