"""Tables, game nights and challenges as rows of one list, for the Friends page and for a league's."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from flask import url_for

from daily.deals.contest import Contest
from daily.features.contests.service import contests
from daily.features.leagues.service import tables
from daily.features.leagues.values import League
from daily.features.matches.service import history, seating
from daily.features.matches.service.league_tables import league_tables
from daily.features.matches.values.match_record import MatchRecord
from daily.features.nights.service import records, room
from daily.features.nights.values import Night
from daily.features.players.service.players import Player, players_of
from daily.features.players.views.names import distinct_names
from daily.storage.together import each, together
from daily.web.current import site
from daily.web.languages import _, ngettext

_FINISHED_NIGHTS = 3
_NEW_FOR = timedelta(weeks=1)
"""For this long, a league's challenge waits on the Friends page for those who have not begun it."""


class Gathering(NamedTuple):
    address: str
    title: str
    people: list[str]
    state: str
    waits: bool
    """Whether the next thing to do there is the visitor's."""
    maker: Player | None = None


def own_gatherings(player: str, leagues: list[League]) -> list[Gathering]:
    """The player's, and those that their leagues have open."""
    new = [one.id for league in leagues for one in league.challenges if site().now() - one.made < _NEW_FOR]
    with together(site()) as start:
        nights = start(records.latest_of, site(), player, _FINISHED_NIGHTS)
        matches = start(history.unfinished, site(), player)
        challenges = start(lambda: _challenges(player, [*contests.challenge_names(site(), player), *new]))
        open_nights = [start(room.league_nights, site(), league) for league in leagues]
        open_tables = [start(league_tables, site(), league) for league in leagues]
    return _rows(
        player,
        [
            *(night for night in nights.value[0] if player in night.players),
            *(night for found in open_nights for night in found.value),
            *nights.value[1],
        ],
        [
            *(record for record in matches.value if record.with_friends and not record.night),
            *(record for found in open_tables for record in found.value),
        ],
        challenges.value,
    )


def league_gatherings(player: str, league: League) -> tuple[list[Gathering], set[str]]:
    """With the kinds, ``night`` and ``table``, of which one is open."""
    with together(site()) as start:
        nights, matches = start(room.league_nights, site(), league), start(league_tables, site(), league)
        challenges = start(_challenges, player, [one.id for one in tables.open_challenges(site(), league)])
    kinds = {kind for kind, found in (("night", nights), ("table", matches)) if found.value}
    return _rows(player, nights.value, matches.value, challenges.value), kinds


def _rows(player: str, nights: list[Night], matches: list[MatchRecord], challenges: list[Gathering]) -> list[Gathering]:
    everyone = {one for night in nights for one in night.players} | {p for r in matches for p in r.people.values()}
    players = {one.id: one for one in players_of(site(), sorted(everyone))}

    def names(ids: Iterable[str]) -> list[str]:
        return list(distinct_names([players[one] for one in ids]).values())

    rows = [_night(night, player, names(night.players)) for night in nights]
    rows += (_table(record, player, names(record.people.values())) for record in matches)
    return list({row.address: row for row in (*rows, *challenges)}.values())


def _challenges(player: str, names: list[str]) -> list[Gathering]:
    begun = contests.with_entries(site(), player, list(dict.fromkeys(names)))
    return each(site(), lambda found: _challenge(found[0], len(found[1].scores) if found[1] else 0), begun)


def _night(night: Night, player: str, people: list[str]) -> Gathering:
    if night.over:
        state = _("Final standings")
    elif night.rounds:
        state = _("Round {number} of {rounds}", number=len(night.rounds), rounds=night.length)
    else:
        state = _("Not started yet")
    to_start = night.host == player and not night.playing and len(night.rounds) < night.length and len(people) > 1
    waits = to_start or night.table_awaiting(player) is not None or player not in night.guests
    return Gathering(url_for("nights.play", night_id=night.id), _("Game night"), people, state, waits)


def _table(record: MatchRecord, player: str, people: list[str]) -> Gathering:
    state = _("Deal {number}", number=len(record.match.deals)) if record.started else _("Not started yet")
    if (seat := record.seat_of(player)) is None:
        waits = bool(free := len(seating.open_seats(record, player)))
        state += " · " + (ngettext("{count} free seat", "{count} free seats", free) if free else _("Watch or queue"))
    elif waits := record.turn is seat:
        state += " · " + _("Your turn")
    return Gathering(url_for("matches.show", table_id=record.id), _("A table with friends"), people, state, waits)


def _challenge(challenge: Contest, played: int) -> Gathering:
    with together(site()) as start:
        counted, maker = start(contests.players_in, site(), challenge), start(contests.maker_of, site(), challenge.id)
    deals, players = len(challenge.deals), counted.value
    state = _("{played} of {deals} played", played=played, deals=deals)
    return Gathering(
        url_for("contests.show", kind="challenges", name=challenge.id),
        _("A challenge of {count} deals", count=deals),
        [],
        state + (" · " + ngettext("{count} player", "{count} players", players) if players else ""),
        played < deals,
        maker.value,
    )
