"""What people do in a game night's room: arrive, pair up, talk, host and leave."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import timedelta

from daily import tokens
from daily.features.leagues.service import leagues, tables
from daily.features.leagues.values import League
from daily.features.nights.service import schedule
from daily.features.nights.service.records import (
    Snapshot,
    change,
    open_night,
    snapshot_of,
    under_way,
    with_round,
    with_table,
)
from daily.features.nights.store import NIGHTS
from daily.features.nights.values import MOST_PLAYERS, Night, NightTable, Presence, Round
from daily.features.players.service.players import Player
from daily.refusals import N_, Conflict, NotAllowed, Refusal
from daily.site import Site
from daily.spades import Rules, Seat, shuffled_hands
from daily.table import following
from daily.table.codec import pack_deal
from daily.table.following import PATIENCE

MOST_NIGHTS = 20
"""The most unfinished nights that one player may be in."""
_MOST_GUESTS = 2 * MOST_PLAYERS
"""Counting those who played and left. It bounds the record's size."""
_REMARKS = 3
_OPEN_FOR = timedelta(hours=12)
"""A league shows a night until nothing has happened there for this long."""
_PATIENCE_IN_A_ROUND = 3 * PATIENCE
"""Longer, since the host may be watching a table, or reviewing a deal."""
_LONGEST_WAIT = 10 * PATIENCE


def make_night(
    site: Site, player: str, rules: Rules, length: int, deals: int, league_id: str | None = None, another: bool = False
) -> Night:
    """A league's night has its rules, and partners. If one is going on, that is given, unless ``another`` is wanted."""
    if league := leagues.league_of(site, player, league_id) if league_id else None:
        rules = replace(league.options.rules, seating="partners")
        if not another and (going_on := league_nights(site, league)):
            return going_on[0]
    if rules.seating != "partners":
        raise Refusal(N_("A game night is played in partnerships."))
    made = Night(
        id=tables.next_id(site, league, "night") if league else tokens.spoken_token(),
        host=player,
        guests={player: Presence.HERE},
        rules=rules,
        league=league.id if league else None,
        length=length,
        deals=deals,
        waiting_since=site.now(),
    )
    own = under_way(site, player)
    for night in own:
        twin = replace(made, id=night.id, revision=night.revision, waiting_since=night.waiting_since)
        if twin == night and site.now() - night.waiting_since < PATIENCE:  # A double tap.
            return _listed_in_league(site, night)
    _check_count(own, player)
    # Save before listing. Until the league lists it, other members are given the same id, and so the same night.
    return _listed_in_league(site, NIGHTS.save(site, made) or open_night(site, made.id))


def _listed_in_league(site: Site, night: Night) -> Night:
    if night.league:
        tables.note_gathering(site, night.league, "night", night.id)
    return night


def league_nights(site: Site, league: League) -> list[Night]:
    """Those for which people are gathering or playing, the latest first."""
    found = NIGHTS.load_all(site, tables.gatherings(site, league, "night"))
    return [one for one in found if one.players and not one.over and site.now() - one.waiting_since < _OPEN_FOR]


def join(site: Site, night_id: str, player: str) -> Night:
    _check_count([night for night in under_way(site, player) if night.id != night_id], player)

    def edit(night: Night) -> Night:
        if player not in night.players:
            if night.over:
                raise Conflict(N_("This game night is over."))
            if len(night.players) >= MOST_PLAYERS or len({*night.guests, player}) > _MOST_GUESTS:
                raise Conflict(N_("This game night is full. It holds {limit} people."), limit=MOST_PLAYERS)
        night = replace(night, guests=night.guests | {player: Presence.HERE})
        return night if night.host else _with_host(site, night, player)

    # Redraw the room even for someone who is in it already, since they may have just given their name.
    return change(site, night_id, edit, always=True)


def come_back(site: Site, night_id: str, player: str) -> Night:
    def edit(night: Night) -> Night:
        away = night.guests.get(player) is Presence.AWAY
        return replace(night, guests=night.guests | {player: Presence.HERE}) if away else night

    return change(site, night_id, edit)


def leave(site: Site, night_id: str, player: str) -> Night:
    """Whoever has had a seat keeps their points, and may come back."""

    def edit(night: Night) -> Night:
        if player not in night.players or night.over:
            return night
        guests = night.guests | {player: Presence.LEFT}
        if not any(played.table_of(player) for played in night.rounds):
            del guests[player]
        night = replace(
            night,
            guests=guests,
            asked={one: other for one, other in night.asked.items() if player not in (one, other)},
            talk=tuple(remark for remark in night.talk if remark[0] != player),
        )
        heir = next(iter(night.present + night.players), None)
        return _with_host(site, night, heir) if night.host == player else night

    return change(site, night_id, edit)


def guest_named(night: Night, handle: str) -> str | None:
    return next((player for player in night.players if Player(player).handle == handle), None)


def ask_partner(site: Site, night_id: str, player: str, handle: str) -> Night:
    """Two who ask for each other are partners from the next round on. With no handle, the player asks for nobody."""

    def edit(night: Night) -> Night:
        _check_guest(night, player)
        asked = {one: other for one, other in night.asked.items() if one != player}
        if not handle:
            return replace(night, asked={one: other for one, other in asked.items() if other != player})
        if (partner := guest_named(night, handle)) is None or partner == player:
            raise Conflict(N_("That person is not in the room."))
        return replace(night, asked=asked | {player: partner})

    return change(site, night_id, edit)


def say(site: Site, night_id: str, player: str, phrase: str) -> Night:
    def edit(night: Night) -> Night:
        _check_guest(night, player)
        others = [remark for remark in night.talk if remark[0] != player]
        return replace(night, talk=(*others, (player, phrase))[-_REMARKS:])

    return change(site, night_id, edit)


def note_presence(site: Site, night: Night, player: str) -> None:
    """Note that the player has the room open. It is stored only for the host."""
    if night.host == player and not night.over:
        NIGHTS.see_host(site, night)


def follow(site: Site, night_id: str, player: str) -> Iterator[Snapshot | None]:
    def attend(snapshot: Snapshot) -> float | None:
        note_presence(site, snapshot.night, player)
        return seconds_of_patience(site, snapshot.night, player)

    return following.follow(site, NIGHTS, night_id, snapshot_of, attend)


def seconds_of_patience(site: Site, night: Night, player: str) -> float | None:
    """Until the player may take over from a host who has not shown up; None if they have no need to."""
    if player == night.host or player not in night.players or night.over:
        return None
    patience = _PATIENCE_IN_A_ROUND if night.playing else PATIENCE
    if night.host in night.present and night.table_awaiting(night.host):  # The room hears only when a deal ends.
        patience = _LONGEST_WAIT
    deadline = NIGHTS.host_awaited_since(site, night) + patience
    if night.rounds:  # The host may have walked away from an open page.
        deadline = min(deadline, night.waiting_since + _LONGEST_WAIT)
    return (deadline - site.now()).total_seconds()


def become_host(site: Site, night_id: str, player: str) -> Night:
    def edit(night: Night) -> Night:
        _check_guest(night, player)
        if (left := seconds_of_patience(site, night, player)) is None:
            return night
        if left > 0:
            raise Conflict(N_("The host was here a moment ago."))
        if night.host and not night.playing:
            night = replace(night, guests=night.guests | {night.host: Presence.AWAY})
        return _with_host(site, night, player)

    return change(site, night_id, edit)


def start_round(
    site: Site, night_id: str, player: str, number: int, length: int, deals: int, absent: Collection[str]
) -> Night:
    """Draw that round, from 1, unless it has begun. The ``absent`` get no seat, and the first round sets the length."""

    def edit(night: Night) -> Night:
        check_host(night, player)
        if number != len(night.rounds) + 1:
            return night
        if not night.rounds:
            night = replace(night, length=length, deals=deals)
        elif number > night.length:
            raise Conflict(N_("There are no more rounds."))
        away = dict.fromkeys(set(absent) & set(night.players), Presence.AWAY)
        night = _cut_short(replace(night, guests=night.guests | away | {player: Presence.HERE}))
        if len(night.present) < 2 and not night.rounds:
            raise Conflict(N_("A game night needs at least two people."))
        luck, earlier = random.SystemRandom(), [[table.sat for table in each.tables] for each in night.rounds]
        drawn = schedule.draw(night.present, night.couples, earlier, random.Random(luck.random()))
        begun = Round(
            dealer=luck.choice(list(Seat)),
            cards=tuple(pack_deal(shuffled_hands(luck.randrange, night.rules)) for _ in range(night.deals)),
            tables=tuple(NightTable(tokens.spoken_token(), seats) for seats in drawn),
        )
        return replace(night, rounds=(*night.rounds, begun), talk=(), waiting_since=site.now())

    return change(site, night_id, edit)


def end(site: Site, night_id: str, player: str, number: int) -> Night:
    """Make that round the last, unless a later one has begun, and leave what remains of it to bots."""

    def edit(night: Night) -> Night:
        check_host(night, player)
        if not night.rounds:
            raise Conflict(N_("This game night has not started yet."))
        return replace(_cut_short(night), length=number) if number == len(night.rounds) else night

    return change(site, night_id, edit)


def table_with_a_seat(night: Night, player: str) -> NightTable | None:
    """Where the player could take over from a bot. Nobody sits at two tables with the same cards."""
    if night.playing is None or player not in night.players or night.table_awaiting(player):
        return None
    own = night.playing.table_of(player)
    found = (each for each in ([own] if own else night.playing.tables) if None in each.report.players)
    return min((each for each in found if not each.report.done), key=lambda t: len(t.report.results), default=None)


def claim_table(site: Site, night_id: str, player: str) -> NightTable:
    """Tie the player to a table for this round, before they are shown any of its cards."""

    def edit(night: Night) -> Night:
        _check_guest(night, player)
        if night.table_awaiting(player):
            return night
        if (table := table_with_a_seat(night, player)) is None:
            raise Conflict(N_("No seat is free in this round."))
        night = replace(night, guests=night.guests | {player: Presence.HERE})
        known = player in (*table.drawn, *table.late)
        return night if known else with_table(night, replace(table, late=(*table.late, player)))

    table = change(site, night_id, edit).rounds[-1].table_of(player)
    assert table
    return table


def check_host(night: Night, player: str) -> None:
    if night.host != player:
        raise NotAllowed(N_("Only the host can do that."))


def _check_guest(night: Night, player: str) -> None:
    if player not in night.players:
        raise NotAllowed(N_("Join this game night first."))


def _check_count(nights: list[Night], player: str) -> None:
    if sum(player in night.players and not night.over for night in nights) >= MOST_NIGHTS:
        raise Conflict(N_("You can be in at most {limit} game nights at a time. Leave one first."), limit=MOST_NIGHTS)


def _cut_short(night: Night) -> Night:
    return with_round(night, len(night.rounds) - 1, replace(night.playing, cut_short=True)) if night.playing else night


def _with_host(site: Site, night: Night, host: str | None) -> Night:
    return replace(night, host=host, waiting_since=site.now())
