"""A league's own tables, game nights and challenges, and its record of matches and nights."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from daily import tokens
from daily.deals.contest import CHALLENGE_LIFE
from daily.features.leagues.store import endings, membership, sums
from daily.features.leagues.values import Latest, League, LeagueMatch, LeagueNight
from daily.features.players.service.players import Player
from daily.jobs import Lane, job
from daily.site import Site
from daily.spades import Match
from daily.storage.connection import if_there_is_room
from daily.storage.together import together

MOST_MATCHES = 1000
MOST_CHALLENGES = 5
MOST_NIGHTS = 500
_MOST_GATHERINGS = 12
_GATHERS_FOR = {"table": timedelta(days=1), "night": timedelta(weeks=1)}


class MatchRecordRow(NamedTuple):
    players: list[Player]
    """One player, or two partners."""
    won: int
    tied: int
    lost: int

    @property
    def size(self) -> int:
        return len(self.players)


class NightRecordRow(NamedTuple):
    player: Player
    won: int
    podiums: int
    played: int


class _Summed(NamedTuple):
    """The figures of those rows, by id and with former members'."""

    matches: list[tuple[tuple[str, ...], int, int, int]]
    nights: dict[str, tuple[int, int, int]]


def next_id(site: Site, league: League, kind: str) -> str:
    """For a new table or night. Members who open one in the same instant get the same id, and so the same room."""
    return tokens.spoken_token_for(site, repr((league.id, kind, sorted(one.id for one in league.gatherings[kind]))))


def note_gathering(site: Site, league_id: str, kind: str, made: str) -> None:
    """``kind`` is ``table`` or ``night``."""
    if league := membership.load(site, league_id):
        dropped = [one for one in league.gatherings[kind] if one.id != made][_MOST_GATHERINGS - 1 :]
        membership.add_gathering(site, league_id, kind, Latest(made, site.now()), dropped)


def gatherings(site: Site, league: League, kind: str) -> list[str]:
    """The ids of those that are recent enough to be going on, the latest first."""
    return [each.id for each in league.gatherings[kind] if site.now() - each.made < _GATHERS_FOR[kind]]


def note_challenge(site: Site, league: League, challenge: str) -> None:
    latest = (Latest(challenge, site.now()), *open_challenges(site, league))
    membership.save_setting(site, league.id, "challenges", latest[:MOST_CHALLENGES])


def open_challenges(site: Site, league: League) -> list[Latest]:
    """The latest first."""
    return [each for each in league.challenges if site.sure_now() < each.made + CHALLENGE_LIFE]


def count_match(
    site: Site, league_id: str, table: str, players: Sequence[str | None], match: Match, ended: datetime
) -> None:
    """It counts once, and only if two members or more played it: beating bots alone is no league match."""
    if endings.has_match(site, league_id, table) or (league := membership.load(site, league_id)) is None:
        return
    by_then = {player for player, member in league.members.items() if member.joined <= ended}
    members = [player if player in by_then else None for player in players]
    if len(by_then.intersection(members)) > 1:
        leaders = () if match.seating.has_partners else match.leaders
        endings.add_match(site, league_id, table, LeagueMatch(ended, members, match.winner, leaders), MOST_MATCHES)
        sum_up.ask(site, league_id)


def count_night(site: Site, league_id: str, night_id: str, points: Mapping[str, float], ended: datetime) -> None:
    """As a match, it counts once, and only if two members or more played."""
    league = membership.load(site, league_id)
    by_then = {player for player, member in league.members.items() if member.joined <= ended} if league else set()
    if len(by_then & points.keys()) > 1:
        best_first = sorted(points, key=lambda player: -points[player])
        places = [(player if player in by_then else None, points[player]) for player in best_first]
        endings.add_night(site, league_id, night_id, LeagueNight(ended, places), MOST_NIGHTS)
        sum_up.ask(site, league_id)


def records(site: Site, league: League, members: list[Player]) -> tuple[list[MatchRecordRow], list[NightRecordRow]]:
    """Of each member and partnership that has played a match, and of each who has played a night. Most wins first."""
    stored = sums.load(site, league.id, "endings", _Summed)
    if any(summed := stored or _added(site, league.id)) and not stored:
        with if_there_is_room():
            sum_up.ask(site, league.id)
    by_id = {member.id: member for member in members}
    sides = (side for side in summed.matches if by_id.keys() >= {*side[0]})
    matches = [MatchRecordRow([by_id[one] for one in who], won, tied, lost) for who, won, tied, lost in sides]
    nights = [NightRecordRow(member, *summed.nights[member.id]) for member in members if member.id in summed.nights]
    return (
        sorted(matches, key=lambda row: (-row.won, row.lost, [player.id for player in row.players])),
        sorted(nights, key=lambda row: (-row.won, -row.podiums, row.played)),
    )


@job("sum-up-endings", Lane.LATER)
def sum_up(site: Site, league_id: str) -> None:
    while league := membership.load(site, league_id):
        if sums.save(site, league, {"endings": _added(site, league_id)}):
            return


def _added(site: Site, league_id: str) -> _Summed:
    with together(site) as start:
        matches, nights = start(endings.matches, site, league_id), start(endings.nights, site, league_id)
    tallies, ranks = defaultdict[tuple[str, ...], Counter[int]](Counter), defaultdict[str | None, list[int]](list)
    for match in matches.value.values():
        sides = len(match.members) if match.leaders else 2
        for side in range(sides):
            pair = tuple(sorted(filter(None, match.members[side::sides])))
            tied = match.winner is None and (side in match.leaders or not match.leaders)
            for who in {pair, *((member,) for member in pair)} - {()}:
                tallies[who][1 if tied else 0 if match.winner == side else 2] += 1
    for night in nights.value.values():
        for player, points in night.places:
            ranks[player].append(1 + sum(other > points for _, other in night.places))
    return _Summed(
        [(who, ends[0], ends[1], ends[2]) for who, ends in tallies.items()],
        {one: (got.count(1), sum(rank <= 3 for rank in got), len(got)) for one, got in ranks.items() if one},
    )
