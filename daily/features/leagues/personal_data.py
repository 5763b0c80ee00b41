"""A player's leagues."""

from typing import Any

from daily.features.leagues.service import leagues
from daily.site import Site


def export(site: Site, player: str) -> dict[str, Any]:
    joined = [
        {"name": league.name, "owner": league.owner == player, "joined": league.members[player].date().isoformat()}
        for league in leagues.leagues_of(site, player)
    ]
    return {"leagues": joined}


def forget(site: Site, player: str) -> None:
    leagues.leave_all(site, player)
