"""What a league shows a member: a day, a week, past winners and head-to-head records."""

from dataclasses import dataclass
from datetime import date

from daily.features.games.service import may_study
from daily.features.leagues.service import weeks
from daily.features.leagues.service.leagues import League
from daily.features.players.service.players import Player, players_of
from daily.features.standings.service.head_to_head import Rivalry, days_in_common, rivalry
from daily.features.standings.service.standings import Entry, ranked
from daily.features.standings.store import results as result_store
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.site import Site

PAST_WEEKS = 52
FORMER_MEMBER = Player("")


@dataclass(frozen=True)
class LeagueDay:
    hidden: bool
    """True until the viewer has played. `entries` is then empty, and everyone who has played is in `unranked`."""
    entries: list[Entry]
    unranked: list[Player]
    waiting: list[Player]


@dataclass(frozen=True, kw_only=True)
class LeagueWeek:
    week: Period
    entries: list[Entry]
    finished: bool
    hidden: list[date]
    """Days that members have played and that are left out, because the viewer has not."""
    joined_since: bool
    """Whether some members came too late for this week."""


@dataclass(frozen=True)
class PastWeek:
    week: Period
    winners: list[Player | None]
    total: float


@dataclass(frozen=True, kw_only=True)
class LeaguePlace:
    """Where a member who has played a date stands in one league."""

    id: str
    name: str
    rank: int | None
    ranked: int
    played: int
    members: int


def place_in(site: Site, league: League, player: str, on: date) -> LeaguePlace:
    played = {
        member: days[on]
        for member, days in result_store.results_on(site.redis, list(league.members), [on]).items()
        if days
    }
    scores = {member: result.score for member, result in played.items() if not result.assisted}
    rank = 1 + sum(score > scores[player] for score in scores.values()) if player in scores else None
    return LeaguePlace(
        id=league.id, name=league.name, rank=rank, ranked=len(scores), played=len(played), members=len(league.members)
    )


def members_of(site: Site, league: League) -> list[Player]:
    """In the order joined."""
    return players_of(site, sorted(league.members, key=lambda member: (league.members[member], member)))


def day_ranking(site: Site, members: list[Player], viewer: str, on: date) -> LeagueDay:
    hidden = not may_study(site, viewer, on)
    results = result_store.results_on(site.redis, [member.id for member in members], [on])
    played = {member: results[member.id][on] for member in members if results[member.id]}
    return LeagueDay(
        hidden=hidden,
        entries=ranked(
            [(member, result.score) for member, result in played.items() if not (hidden or result.assisted)]
        ),
        unranked=[member for member, result in played.items() if hidden or result.assisted],
        waiting=[member for member in members if member not in played],
    )


def week_ranking(site: Site, league: League, members: list[Player], viewer: str, week: Period) -> LeagueWeek:
    """Until the week is finished, an open day counts once the viewer has played it."""
    by_id: dict[str | None, Player] = {member.id: member for member in members}
    counted, hidden = weeks.members_in(league, week), []
    if finished := weeks.finished_weeks(site, league).get(week.first):
        rows = weeks.rows_of(site, league, week.first, finished)
    else:
        opened = [on for on in week.dates if calendar.has_opened(on, site.now())]
        unseen = [on for on in opened if not may_study(site, viewer, on)]
        results = result_store.results_on(site.redis, counted, unseen).values()
        hidden = [on for on in unseen if any(on in days and not days[on].assisted for days in results)]
        rows = weeks.totals(site, counted, week, [on for on in opened if on not in unseen])
    return LeagueWeek(
        week=week,
        entries=ranked([(by_id.get(member, FORMER_MEMBER), total) for member, total in rows]),
        finished=finished is not None,
        hidden=hidden,
        joined_since=len(counted) < len(members),
    )


def past_weeks(site: Site, league: League, members: list[Player]) -> list[PastWeek]:
    """The weeks that somebody won, latest first."""
    by_id: dict[str | None, Player] = {member.id: member for member in members}
    return [
        PastWeek(Period("week", monday), [by_id.get(winner) for winner in week.win.winners], week.win.total)
        for monday, week in reversed(weeks.finished_weeks(site, league).items())
        if week.win.winners
    ][:PAST_WEEKS]


def rivalries(site: Site, members: list[Player], viewer: str) -> list[Rivalry]:
    """Over the recent deals in which both were ranked, the most played first."""
    rivals = [member for member in members if member.id != viewer]
    common = days_in_common(site, viewer, [rival.id for rival in rivals])
    records = (rivalry(rival, common[rival.id]) for rival in rivals)
    return sorted((record for record in records if record.played), key=lambda record: -record.played)
