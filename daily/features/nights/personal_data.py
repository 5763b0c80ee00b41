"""A player's game nights. Their games at the tables are among their matches."""

from dataclasses import replace
from functools import partial
from typing import Any

from daily.features.nights.service import records, room, scoring
from daily.features.nights.store import NIGHTS
from daily.features.nights.values import Night, NightTable, Presence, Seats
from daily.site import Site
from daily.storage.together import each
from daily.tokens import nameless_id


def export(site: Site, player: str) -> dict[str, Any]:
    def written(night: Night) -> dict[str, Any]:
        earned = scoring.earned(night)[player].items()
        return {
            "night": night.id,
            "host": night.host == player,
            "over": night.over,
            "deals": [{"round": at + 1, "deal": deal + 1, "points": round(points, 1)} for (at, deal), points in earned],
        }

    return {"nights": sorted(map(written, records.nights_of(site, player)), key=lambda night: night["night"])}


def forget(site: Site, player: str) -> None:
    """The player leaves each night. Their row stays, made anonymous, so that no rank changes."""

    def leave(night: Night) -> None:
        room.leave(site, night.id, player)
        records.change(site, night.id, partial(_renamed, old=player, new=nameless_id(site, player)))

    each(site, leave, records.nights_of(site, player))
    NIGHTS.forget_list(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    """The two become one guest. On a scoreboard that is final, the lower of their rows stays, made anonymous."""

    def edit(night: Night) -> Night:
        if night.over and {kept, gone} <= (totals := scoring.totals(night)).keys():
            night = _renamed(night, min(gone, kept, key=totals.__getitem__), nameless_id(site, gone))
        return _renamed(night, gone, kept)

    each(site, lambda night: records.change(site, night.id, edit), records.nights_of(site, gone))


def _renamed(night: Night, old: str, new: str) -> Night:
    def name(player: str) -> str:
        return new if player == old else player

    def seats(players: Seats) -> Seats:
        return tuple(player and name(player) for player in players)

    def table(each: NightTable) -> NightTable:
        report = each.report._replace(
            players=seats(each.report.players),
            away=tuple(map(name, each.report.away)),
            results=tuple(result._replace(players=seats(result.players)) for result in each.report.results),
        )
        return NightTable(each.id, seats(each.drawn), tuple(map(name, each.late)), report)

    guests: dict[str, Presence] = {}
    for player, presence in night.guests.items():
        guests[name(player)] = min(presence, guests.get(name(player), presence), key=list(Presence).index)
    return replace(
        night,
        host=night.host and name(night.host),
        guests=guests,
        asked={name(one): name(other) for one, other in night.asked.items() if name(one) != name(other)},
        rounds=tuple(replace(each, tables=tuple(map(table, each.tables))) for each in night.rounds),
        talk=tuple((name(player), phrase) for player, phrase in night.talk),
    )
