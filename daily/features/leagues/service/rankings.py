"""What a league shows a member: a day, a week, a season, accuracy, past winners and head-to-head records."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from typing import Literal

from daily.deals import calendar
from daily.deals.periods import Period, dates_between
from daily.deals.seasons import Season
from daily.features.days.service.games import first_games
from daily.features.leagues.service import summing
from daily.features.leagues.service.history import History, scores_on
from daily.features.leagues.service.tallies import Tally
from daily.features.leagues.store import closed_days
from daily.features.leagues.values import League, Places, Race
from daily.features.players.service.players import Player, players_of
from daily.features.standings.service import finishing
from daily.features.standings.service.head_to_head import Rivalry, recent_results, rivalry
from daily.features.standings.service.ranking import Row, ranked
from daily.site import Site
from daily.storage.connection import if_there_is_room
from daily.storage.together import each, together

FORMER_MEMBER = Player("")
"""Shown in place of a member who was removed or deleted. One who left by choice keeps their name."""


@dataclass(frozen=True)
class LeagueDay:
    hidden: bool
    """True until the viewer has played. `rows` is then empty, and everyone who has played is in `unranked`."""
    rows: list[Row]
    unranked: list[Player]


@dataclass(frozen=True, kw_only=True)
class LeaguePeriod:
    period: Period | Season
    rows: list[Row]
    finished: bool
    hidden: list[date]
    """Days that members have played and that are left out, because the viewer has not."""


@dataclass(frozen=True)
class Won:
    period: Period | Season
    winners: list[Player]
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
    if on < league.unwritten:
        played = {play.player: play.score for play in closed_days.days(site, league.id, [on])[on]}
    else:
        played = scores_on(site, league, [on])[on]
    scores = {member: score for member, score in played.items() if score is not None}
    rank = 1 + sum(score > scores[player] for score in scores.values()) if player in scores else None
    members = len({*league.members, *played})
    return LeaguePlace(
        id=league.id, name=league.name, rank=rank, ranked=len(scores), played=len(played), members=members
    )


class Standings:
    """A league's rankings for one viewer. An open day is included only if there is a viewer who has played it."""

    def __init__(self, site: Site, league: League, viewer: str | None = None) -> None:
        self._site, self._history = site, History(site, league)
        self.league, self.closed = league, calendar.last_closed(site.sure_now())
        unclosed = dates_between(self.closed + calendar.ONE_DAY, calendar.newest_date(site.now()))
        with together(site) as start:
            named = start(players_of, site, [*league.members, *league.left])
            begun = start(first_games, site, viewer, unclosed) if viewer else None
            if league.unwritten <= self.closed:
                start(_freeze, site, self.closed)
        self._finished = {on for on, first in begun.value.items() if first.finished} if begun else set()
        self.named, self.members = named.value, named.value[: len(league.members)]
        self._by_id: dict[str | None, Player] = {player.id: player for player in self.named}
        self._so_far = cache(self._read_so_far)

    def read_ahead(self, on: date, periods: Sequence[Period | Season]) -> None:
        """Fetch in one go the days that these will need."""
        under_way = (period for period in periods if period.last > self.closed)
        self._history.days([on, *(day for period in under_way for day in self._so_far(period)[1])])

    def day(self, on: date) -> LeagueDay:
        plays, hidden = self._history.days([on])[on], not self._sees(on)
        return LeagueDay(
            hidden=hidden,
            rows=self._rows([(one.player, one.score) for one in plays if one.score is not None and not hidden]),
            unranked=[self._by_id.get(one.player, FORMER_MEMBER) for one in plays if one.score is None or hidden],
        )

    def period(self, period: Period | Season, by: Literal["points", "accuracy"] = "points") -> LeaguePeriod:
        race = Race(period, by)
        if period.last <= self.closed:
            return LeaguePeriod(period=period, rows=self._final(race), finished=True, hidden=[])
        before, dates = self._so_far(period)
        days, seen = self._history.days(dates), list(filter(self._sees, dates))
        return LeaguePeriod(
            period=period,
            rows=self._rows(self._history.places(race, self._history.tallies(seen, before))),
            finished=False,
            hidden=[on for on in days if on not in seen and any(play.score is not None for play in days[on])],
        )

    def season_after(self, week: Period) -> list[Row]:
        """The season's ranking as it stood when that week closed."""
        return self._final(Race(week, "season"))

    def champion(self) -> Won | None:
        return next(iter(self._won("champion")), None)

    def champions(self) -> list[Won]:
        """The winners of each finished season that somebody played in, latest first."""
        return self._won("champions")

    def past_weeks(self) -> list[Won]:
        """The last year's worth of weeks that somebody won, latest first."""
        return self._won("weeks")

    def _read_so_far(self, period: Period | Season) -> tuple[dict[str, Tally], list[date]]:
        if isinstance(period, Season):
            return summing.so_far(self._history, period, self.closed)
        return {}, [on for on in period.dates if calendar.has_opened(on, self._site.now())]

    def _final(self, race: Race) -> list[Row]:
        return self._rows(self._history.final([race])[race])

    def _won(self, roll: summing.Roll) -> list[Won]:
        winners = summing.winners(self._history, roll, self.closed).items()
        return [Won(period, [row.player for row in self._rows(rows)], rows[0][1]) for period, rows in winners]

    def _rows(self, rows: Places) -> list[Row]:
        return ranked([(self._by_id.get(player, FORMER_MEMBER), figure) for player, figure in rows])

    def _sees(self, on: date) -> bool:
        return on <= self.closed or on in self._finished


def rivalries(site: Site, members: list[Player], viewer: str) -> list[Rivalry]:
    """Over the recent deals in which both were ranked, the most played first."""
    own, rivals = recent_results(site, viewer), [member for member in members if member.id != viewer]
    records = each(site, partial(rivalry, site, own), rivals)
    return sorted((record for record in records if record.played), key=lambda record: -record.played)


def _freeze(site: Site, closed: date) -> None:
    with if_there_is_room():
        finishing.freeze_through(site, closed)
