"""Friends' games that a player may not have seen, because they were played after the player's own."""

from datetime import date, timedelta

from daily.features.days.service.days import day_of
from daily.features.days.service.games import first_games
from daily.features.friends.service import friendships
from daily.features.friends.service.duels import Duel, duels_on
from daily.site import Site
from daily.storage.together import together

_DAYS_BACK = 7


def late_answers(site: Site, player: str, before: date) -> list[Duel]:
    """Friends' games of the latest deal that the player finished in the week before that date."""
    week = [before - timedelta(back) for back in range(1, _DAYS_BACK + 1)]
    with together(site) as start:
        latest, firsts = start(friendships.latest, site, player), start(first_games, site, player, week)
    friends, finished = latest.value, [on for on, first in firsts.value.items() if first.finished]
    if not (friends and finished):
        return []
    first = firsts.value[on := max(finished)]
    duels = duels_on(site, player, on, day_of(site, on).deal.after(*first.moves), {}, friends, len(friends))
    return [duel for duel in duels if duel.begun > first.begun]
