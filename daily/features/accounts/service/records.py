"""A record in a few figures: enough for a person to know it by, and to see what joining two would make."""

from dataclasses import dataclass, replace
from datetime import date

from daily.deals import streaks
from daily.features.leagues.service.leagues import leagues_of
from daily.features.players.service.players import Player, player_of
from daily.features.puzzles.service.solving import puzzles_tried
from daily.features.standings.service.statistics import dates_played, streak_of
from daily.site import Site
from daily.storage.together import together


@dataclass(frozen=True)
class Overview:
    player: Player
    streak: int
    days: frozenset[date]
    leagues: frozenset[str]
    puzzles: frozenset[str]


def record_of(site: Site, player: str) -> Overview:
    with together(site) as start:
        named, streak = start(player_of, site, player), start(streak_of, site, player)
        days, tried = start(dates_played, site, player), start(puzzles_tried, site, player)
        leagues = start(leagues_of, site, player)
    ids = frozenset(league.id for league in leagues.value)
    return Overview(named.value, streak.value.current, days.value, ids, tried.value)


def joined(site: Site, kept: Overview, gone: Overview) -> Overview:
    player, days = (
        replace(kept.player, chosen_name=kept.player.chosen_name or gone.player.chosen_name),
        kept.days | gone.days,
    )
    streak = streaks.current(streaks.run_lengths(days), site.now())
    return Overview(player, streak, days, kept.leagues | gone.leagues, kept.puzzles | gone.puzzles)
