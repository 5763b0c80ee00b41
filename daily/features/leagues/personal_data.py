"""A player's leagues, and their places in those that they have left."""

from functools import partial
from typing import Any

from daily.deals import calendar
from daily.features.leagues.service import history, leagues
from daily.features.leagues.store import endings, membership
from daily.features.leagues.values import League
from daily.site import Site
from daily.storage.together import at_once, each, together


def export(site: Site, player: str) -> dict[str, Any]:
    def earned(league: League) -> dict[str, Any]:
        closed = [on for on in calendar.opened_dates(site.now()) if site.has_closed(on)]
        with together(site) as start:
            matches, nights = start(endings.matches, site, league.id), start(endings.nights, site, league.id)
            days = start(history.History(site, league).days, closed)
        return {
            "name": league.name,
            "matches": [
                {"ended": str(match.ended.date()), "seat": match.members.index(player), "winner": match.winner}
                for match in matches.value.values()
                if player in match.members
            ],
            "nights": [
                {"ended": str(night.ended.date()), "points": points}
                for night in nights.value.values()
                for one, points in night.places
                if one == player
            ],
            "matchpoints": {
                str(on): round(100 * play.matchpoints, 1)
                for on, plays in days.value.items()
                for play in plays
                if play.player == player and play.matchpoints is not None
            },
        }

    def as_member(league: League) -> dict[str, Any]:
        return earned(league) | {"owner": league.owner == player, "joined": str(league.members[player].joined.date())}

    def present() -> list[dict[str, Any]]:
        return each(site, as_member, leagues.leagues_of(site, player))

    def former() -> list[dict[str, Any]]:
        found = each(site, partial(membership.load, site), sorted(membership.formerly_in(site, player)))
        return each(site, earned, [league for league in found if league and player not in league.members])

    return dict(zip(("leagues", "former_leagues"), at_once(site, present, former), strict=True))


def before_change(site: Site, player: str) -> None:
    each(site, partial(history.write_down, site), membership.ever_in(site, player))


def forget(site: Site, player: str) -> None:
    before_change(site, player)
    membership.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    membership.hand_over(site, kept, gone)
