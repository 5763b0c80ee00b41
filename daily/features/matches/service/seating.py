"""Making a table, taking and leaving seats, and starting."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from daily import tokens
from daily.deals.match_options import Options
from daily.features.leagues.service import leagues, tables
from daily.features.leagues.values import League
from daily.features.matches.service.records import (
    announce,
    change,
    open_match,
    own_seat,
    save,
    with_new_deal,
)
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Event, Mover, News, seats_held
from daily.features.players.service import players
from daily.refusals import N_, Conflict, NotAllowed
from daily.site import Site
from daily.spades import Deal, Hand, Seat
from daily.table.following import PATIENCE

MOST_SPELLS = 200
"""Nobody joins a match whose seats have changed hands this often, which bounds its record."""
MOST_IN_LINE = 12
_LATEST = 20
"""How many of a player's latest tables are searched for a league's rematch."""
_OPEN_FOR = timedelta(hours=2)
"""A league shows a table until it has been still for this long."""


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
    record = _new(site, tokens.spoken_token(), player, Seat.SOUTH, options, with_friends, league)
    if first_dealer is not None:
        record = replace(record, match=options.undealt(first_dealer))
    checked = tuple(Deal.start(hands, Seat.SOUTH, rules=options.rules).hands for hands in cards)
    return _open(site, replace(record, cards=checked))


def open_league_table(site: Site, player: str, league_id: str, *, another: bool = False) -> MatchRecord:
    """A rematch that keeps the player's seat, or else an open table with the league's options, even a full one.

    A second table is made only for someone who has asked for ``another``.
    """
    league = leagues.league_of(site, player, league_id)
    for own in MATCHES.load_all(site, MATCHES.listed(site, player)[:_LATEST]):
        if not another and own.league == league.id and own.rematch and (new := _last_played(site, own)[1]):
            fresh = site.now() - new.waiting_since < _OPEN_FOR
            if fresh and player in (*new.awaited.values(), *new.players) and player in own.players:
                return rematch(site, own.id, player)
    found = [record for record in league_tables(site, league) if record.options == league.options]
    if another:  # The first of a double tap has made it.
        found = [record for record in found if list(record.people.values()) == [player] and not record.started]
    if found:
        return min(found, key=lambda record: (player not in record.players, not open_seats(record, player)))
    made = _new(site, tables.next_id(site, league, "table"), player, Seat.SOUTH, league.options, True, league.id)
    record = _open(site, made)
    tables.note_gathering(site, league.id, "table", record.id)
    return record


def league_tables(site: Site, league: League) -> list[MatchRecord]:
    """Those at which people are gathering or playing, the latest first."""
    found = MATCHES.load_all(site, tables.gatherings(site, league, "table"))
    return [one for one in found if one.people and not one.match.over and site.now() - one.waiting_since < _OPEN_FOR]


def open_seats(record: MatchRecord, player: str) -> list[Seat]:
    """The seats that the player may take."""
    return [seat for seat in Seat if _why_not(record, player, seat) is None]


def sit(site: Site, match_id: str, player: str, seat: Seat, *, sent: bool = False) -> MatchRecord:
    """Take a free seat or move to one; after the start, take a bot's. At a game night one is ``sent`` by the room."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.players[seat] == player:
            return record
        if record.night and not sent:
            raise NotAllowed(N_("A game night’s seats are given out in its room."))
        if reason := _why_not(record, player, seat):
            raise Conflict(reason)
        seated, read = list(_without(record.players, player)), list(record.sheets_read)
        seated[seat], read[seat] = player, len(record.match.finished_deals)
        record = replace(record, players=tuple(seated), sheets_read=tuple(read))
        record = _told(_out_of_line(record, player), Event.SAT, seat, player)
        return record if record.host or record.night else _hosted(site, record, player)

    return change(site, match_id, edit)


def join_line(site: Site, match_id: str, player: str) -> MatchRecord:
    """Wait for the next seat that comes free, here or in the rematch. `leave` undoes it."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.night or not record.with_friends:
            raise NotAllowed(N_("Nobody can queue at this table."))
        if player in (*record.players, *record.kept_for, *record.line):
            return record
        if len(record.line) >= MOST_IN_LINE:
            raise Conflict(N_("At most {limit} people can queue at a table."), limit=MOST_IN_LINE)
        return _offered(replace(record, line=(*record.line, player)))

    last, new = _last_played(site, open_match(site, match_id))
    return change(site, (new or last).id, edit)


def leave(site: Site, match_id: str, player: str) -> MatchRecord:
    """Give the seat up. After the start a bot takes it, and the last person to go ends the match."""
    record = change(site, match_id, lambda record: _unseated(site, record, player, Event.LEFT))
    if record.started and not (record.people or record.night):
        MATCHES.unlist(site, player, match_id)
    return record


def free_seat(site: Site, match_id: str, player: str, handle: str) -> MatchRecord:
    """The host frees a seat that is taken or kept. The form names the person, so a stale one cannot remove another."""

    def edit(record: MatchRecord) -> MatchRecord:
        if record.host != player:
            raise NotAllowed(N_("Only the host can free a seat."))
        if record.match.over:
            raise Conflict(N_("This match is over."))
        for other in (*record.people.values(), *record.awaited.values()):
            if other != player and players.Player(other).handle == handle:
                return _unseated(site, record, other, Event.FREED)
        return record

    return change(site, match_id, edit)


def erase(site: Site, match_id: str, player: str) -> None:
    """Leave, and take the player's id out of the record. Their moves are still shown as made by a person."""

    def edit(record: MatchRecord) -> MatchRecord:
        record = _unseated(site, record, player, Event.LEFT)
        history = (s._replace(mover=Mover(s.mover.role)) if s.mover.player == player else s for s in record.history)
        news = (news._replace(player=None) if news.player == player else news for news in record.news)
        calls = (call for call in record.calls if call.player != player)
        return replace(record, history=tuple(history), news=tuple(news), calls=tuple(calls))

    change(site, match_id, edit)


def hand_over(site: Site, match_id: str, kept: str, gone: str) -> None:
    """Put one player in another's place throughout. Where both have a seat, the second is given up."""

    def edit(record: MatchRecord) -> MatchRecord:
        if kept in record.players:
            record = _unseated(site, record, gone, Event.LEFT)
        kept_for = _without(record.kept_for, gone) if kept in (*record.players, *record.kept_for) else record.kept_for

        line = [kept if other == gone else other for other in record.line]
        placed = {kept, gone} & {*record.players, *kept_for}

        def renamed(player: str | None) -> str | None:
            return kept if player == gone else player

        return replace(
            record,
            players=tuple(map(renamed, record.players)),
            kept_for=tuple(map(renamed, kept_for)),
            line=tuple(other for other in dict.fromkeys(line) if other != kept or not placed),
            calls=tuple(call._replace(player=kept) if call.player == gone else call for call in record.calls),
            host=renamed(record.host),
            history=tuple(s._replace(mover=Mover(s.mover.role, renamed(s.mover.player))) for s in record.history),
            news=tuple(news._replace(player=renamed(news.player)) for news in record.news),
        )

    change(site, match_id, edit)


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
        return _hosted(site, record, player)

    return change(site, match_id, edit)


def rematch(site: Site, match_id: str, player: str) -> MatchRecord:
    """The next match that is not over. The first to ask makes it, with the others' seats kept for them."""
    old = open_match(site, match_id)
    seat = Seat.SOUTH if player in old.line else own_seat(old, player)
    if old.night:
        raise NotAllowed(N_("A game night’s seats are given out in its room."))
    if not old.match.over:
        raise Conflict(N_("This match is not over yet."))
    last, new = _last_played(site, old)
    if new is None:
        last = change(site, last.id, lambda record: replace(record, rematch=record.rematch or tokens.spoken_token()))
        assert last.rematch
        made = _new(
            site, last.rematch, player, seat, old.options, old.with_friends, old.league, _without(old.players, player)
        )
        new = _open(site, _with_newcomers(made, old) if old.line else made)
        if old.league:
            tables.note_gathering(site, old.league, "table", new.id)
        announce(site, old.id)
    if new.seat_of(player) is None and (seats := open_seats(new, player)):
        with suppress(Conflict):
            return sit(site, new.id, player, min(seats, key=lambda s: (new.kept_for[s] != player, s is not seat)))
    return new


def has_open_rematch(site: Site, record: MatchRecord) -> bool:
    return _last_played(site, record)[1] is not None


def _with_newcomers(new: MatchRecord, old: MatchRecord) -> MatchRecord:
    """Winners stay. The line takes the bots' seats and then the others', who go to its end."""
    seating, seats, line = old.match.seating, list(old.players), list(old.line)
    given_up = [seat for seat in seating.seats if not seats[seat] or seating.side(seat) != old.match.winner]
    for seat in sorted(given_up, key=lambda seat: bool(seats[seat]))[: len(line)]:
        line += filter(None, [seats[seat]])
        seats[seat] = line.pop(0)
    return replace(new, players=(None,) * len(seats), host=None, kept_for=tuple(seats), line=tuple(line))


def _offered(record: MatchRecord) -> MatchRecord:
    """With each free seat kept for the next in line."""
    kept_for, line = list(record.kept_for), list(record.line)
    for seat in () if record.match.over else record.match.seating.seats:
        if line and not (record.players[seat] or kept_for[seat]):
            kept_for[seat] = line.pop(0)
    return replace(record, kept_for=tuple(kept_for), line=tuple(line))


def _out_of_line(record: MatchRecord, player: str) -> MatchRecord:
    line = tuple(other for other in record.line if other != player)
    return _offered(replace(record, kept_for=_without(record.kept_for, player), line=line))


def _last_played(site: Site, record: MatchRecord) -> tuple[MatchRecord, MatchRecord | None]:
    """Along a line of rematches, the last that is over and the one after it."""
    while True:
        following = MATCHES.load(site, record.rematch) if record.rematch else None
        if following is None or not following.match.over:
            return record, following
        record = following


def _new(
    site: Site,
    match_id: str,
    player: str,
    seat: Seat,
    options: Options,
    with_friends: bool,
    league: str | None,
    kept_for: tuple[str | None, ...] = (None,) * 4,
) -> MatchRecord:
    return MatchRecord(
        id=match_id,
        with_friends=with_friends,
        level=options.level,
        teach=options.teach,
        match=options.undealt(),
        players=tuple(player if place is seat else None for place in Seat),
        kept_for=kept_for,
        host=player,
        league=league,
        waiting_since=site.now(),
    )


def _open(site: Site, record: MatchRecord) -> MatchRecord:
    """Store a new match, or give the one that already has its id."""
    return save(site, record if record.with_friends else with_new_deal(record)) or open_match(site, record.id)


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
    return _offered(replace(record, players=seated, kept_for=kept_for))


def _why_not(record: MatchRecord, player: str, seat: Seat) -> str | None:
    if seat not in record.match.seating.seats:
        return N_("This table has no such seat.")
    if record.players[seat]:
        return N_("Someone else has just taken that seat.")
    if record.match.over:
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


def _unseated(site: Site, record: MatchRecord, player: str, event: Event) -> MatchRecord:
    record = _out_of_line(record, player)
    if (seat := record.seat_of(player)) is None:
        return record
    record = _offered(replace(record, players=_without(record.players, player), away=record.away - {seat}))
    if record.away == record.people.keys():
        # Somebody has to be waited for.
        record = replace(record, away=frozenset())
    record = _told(replace(record, talk=tuple(r for r in record.talk if r.seat is not seat)), event, seat, player)
    if record.host != player:
        return record
    return _hosted(site, record, next((p for s, p in record.people.items() if s not in record.away), None))


def _told(record: MatchRecord, event: Event, seat: Seat, player: str) -> MatchRecord:
    """The record with this news, in place of any earlier news of that seat or that person."""
    others = (news for news in record.news if news.seat is not seat and news.player != player)
    return replace(record, news=(*others, News(event, seat, player, record.move_number)))


def _without(by_seat: tuple[str | None, ...], player: str) -> tuple[str | None, ...]:
    return tuple(None if other == player else other for other in by_seat)


def _hosted(site: Site, record: MatchRecord, host: str | None) -> MatchRecord:
    return replace(record, host=host, waiting_since=record.waiting_since if record.started else site.now())


def _check_not_started(record: MatchRecord) -> None:
    if record.started:
        raise Conflict(N_("This match has already started."))
