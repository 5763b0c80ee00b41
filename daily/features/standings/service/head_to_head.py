"""One player's record against another, for leagues and for friends."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from daily.deals import calendar
from daily.deals.periods import dates_between
from daily.features.players.service.players import Player
from daily.features.standings.store import results
from daily.features.standings.values import Result
from daily.site import Site

DEALS = 100


@dataclass(frozen=True)
class Rivalry:
    rival: Player
    won: int
    tied: int
    lost: int
    latest: list[date]
    """As many as were asked for of the dates that both have finished, with Teach or without."""

    @property
    def played(self) -> int:
        return self.won + self.tied + self.lost


def recent_results(site: Site, viewer: str) -> dict[date, Result]:
    """The latest first. Only these dates of a rival's are looked at, so nothing is given away."""
    newest = calendar.newest_date(site.now())
    return results.results_on(site, [viewer], dates_between(newest - timedelta(DEALS - 1), newest)[::-1])[viewer]


def rivalry(site: Site, own: Mapping[date, Result], rival: Player, latest: int = 0) -> Rivalry:
    """The record of those `recent_results` against the rival, over the dates on which both were ranked."""
    return Rivalry(rival, *results.against(site, rival.id, own, latest))
