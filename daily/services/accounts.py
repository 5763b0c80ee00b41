"""Carrying a player to another device, handing over their data, and deleting them."""

from datetime import date
from typing import Any

from daily.puzzle import calendar
from daily.puzzle.periods import dates_between, periods_of
from daily.services import finishing, leagues, tables, tokens
from daily.services.days import day_of
from daily.services.players import player_of
from daily.services.refusals import N_, NotFound
from daily.services.site import Site
from daily.store import games, players, totals
from daily.store.games import Kind, Record

EXPORT_FORMAT = 1

_RECOVERY_LENGTH = 24


def recovery_token(site: Site, player: str) -> str | None:
    return players.recovery_token(site.redis, player)


def replace_recovery_token(site: Site, player: str, replacing: str | None = None) -> None:
    """The token is random and stored, so it owes nothing to SECRET_KEY. The earlier one stops working.

    ``replacing`` is the token that the player was looking at, or empty for none: a stale page must not kill a link.
    """
    if replacing is None:
        replacing = recovery_token(site, player) or ""
    players.set_recovery_token(site.redis, player, tokens.random_token(_RECOVERY_LENGTH), replacing)


def recovered_by(site: Site, token: str) -> str:
    player = players.recovered_by(site.redis, token) if tokens.well_formed(token) else None
    if player is None:
        raise NotFound(N_("This recovery link does not work. It may have been replaced by a newer one."))
    return player


def export(site: Site, player: str) -> dict[str, Any]:
    """Everything kept about the player but their secrets. A game holds only the moves that they have seen."""
    dates, known = _every_date(site), player_of(site, player)
    firsts = games.load_firsts(site.redis, dates, player)
    replays = {on: record for on in dates if (record := games.load_replay(site.redis, on, player))}
    return {
        "format": EXPORT_FORMAT,
        "name": known.chosen_name,
        "tag": known.tag,
        "games": [_game_to_json(site, on, record) for on, record in firsts.items()],
        "replays": [_game_to_json(site, on, record) for on, record in replays.items()],
        "leagues": [
            {"name": league.name, "owner": league.owner == player, "joined": league.members[player].date().isoformat()}
            for league in leagues.leagues_of(site, player)
        ],
        "tables": tables.export(site, player),
    }


def delete(site: Site, player: str) -> None:
    """Remove the player from everything. Their games go last, so that asking again completes what a crash left."""
    dates = _every_date(site)
    leagues.leave_all(site, player)
    tables.forget(site, player)
    counted = {on: record for on, record in games.load_firsts(site.redis, dates, player).items() if record.counts}
    for on, record in counted.items():
        finishing.unsettle(site, on, player, record)
    players.forget(site.redis, player)
    totals.forget(site.redis, {period for on in counted for period in periods_of(on)}, player)
    games.forget(site.redis, dates, player)
    players.mark_deleted(site.redis, player)


def _every_date(site: Site) -> list[date]:
    # Practice games are in no list of the player's.
    return dates_between(calendar.FIRST_DATE, calendar.newest_date(site.now()))


def _game_to_json(site: Site, on: date, record: Record) -> dict[str, Any]:
    deal = day_of(site, on).deal.after(*record.moves)
    too_late = not record.finished and calendar.is_closed(on, site.now())
    return {
        "date": on.isoformat(),
        "number": calendar.number(on),
        "kind": (Kind.PRACTICE if too_late else record.kind).name.lower(),
        "dealer": int(deal.dealer),
        "bids": list(deal.bids),
        "plays": [card.code for card in deal.plays],
        "score": deal.margin() if deal.over else None,
    }
