"""A player's leagues."""

from typing import Any

from daily.features.leagues import store
from daily.features.leagues.service import leagues
from daily.site import Site
from daily.storage.together import each


def export(site: Site, player: str) -> dict[str, Any]:
    def written(league: leagues.League) -> dict[str, Any]:
        seats = ((match, match.members.index(player)) for match in played(league) if player in match.members)
        return {
            "name": league.name,
            "owner": league.owner == player,
            "joined": league.members[player].date().isoformat(),
            "matches": [
                {"ended": str(match.ended.date()), "seat": seat, "winner": match.winner} for match, seat in seats
            ],
        }

    def played(league: leagues.League) -> list[store.LeagueMatch]:
        return list(store.matches(site.redis, league.id).values())

    return {"leagues": each(site.redis, written, leagues.leagues_of(site, player))}


def forget(site: Site, player: str) -> None:
    leagues.leave_all(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    leagues.hand_over(site, kept, gone)
