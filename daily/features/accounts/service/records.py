"""Records in a few figures: enough for a person to know them by, and to see what joining two would make."""

from dataclasses import dataclass, field, replace
from functools import partial

from daily.deals import streaks
from daily.features.leagues.service.leagues import leagues_of
from daily.features.players.service.players import Player, players_of
from daily.features.puzzles.service.solving import tried_by_either
from daily.features.standings.service.statistics import dates_played
from daily.site import Site
from daily.storage.together import each, together


@dataclass(frozen=True, kw_only=True)
class Overview:
    player: Player
    streak: int
    days: int
    leagues: int
    puzzles: int
    apart: dict[Player, int] = field(compare=False)
    """The days that each has played."""


def joined(site: Site, kept: str, gone: str) -> Overview:
    with together(site) as start:
        named, puzzles = start(players_of, site, [kept, gone]), start(tried_by_either, site, kept, gone)
        played = start(each, site, partial(dates_played, site), (kept, gone))
        leagues = start(each, site, partial(leagues_of, site), (kept, gone))
    (own, other), days = named.value, frozenset().union(*played.value)
    return Overview(
        player=replace(own, chosen_name=own.chosen_name or other.chosen_name),
        streak=streaks.current(streaks.run_lengths(days), site.now()),
        days=len(days),
        leagues=len({league.id for found in leagues.value for league in found}),
        puzzles=puzzles.value,
        apart=dict(zip(named.value, map(len, played.value), strict=True)),
    )
