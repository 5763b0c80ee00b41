"""Friends' games that a player may not have seen, because they were played after the player's own."""

from datetime import date, timedelta

from daily.features.days.service.days import day_of
from daily.features.days.service.games import first_games
from daily.features.friends.service import friendships
from daily.features.friends.service.duels import Duel, duels_on
from daily.site import Site

_DAYS_BACK = 7


def late_answers(site: Site, player: str, before: date) -> list[Duel]:
    """Friends' games of the latest deal that the player finished in the week before that date."""
    if not (friends := friendships.latest(site, player)):
        return []
    firsts = first_games(site, player, [before - timedelta(back) for back in range(1, _DAYS_BACK + 1)])
    if not (finished := [on for on, first in firsts.items() if first.finished]):
        return []
    first = firsts[on := max(finished)]
    duels = duels_on(site, player, on, day_of(site, on).deal.after(*first.moves), {}, friends, len(friends))
    return [duel for duel in duels if duel.begun > first.begun]
