"""A league's standings, its records and its weekly recap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from flask import Response

from daily.deals import calendar
from daily.deals.periods import Period
from daily.deals.seasons import season_on
from daily.features.days.service.days import check_opened
from daily.features.days.service.games import has_finished
from daily.features.friends.views.gatherings import league_gatherings
from daily.features.leagues.service import rankings, tables
from daily.features.leagues.service.rankings import FORMER_MEMBER, LeaguePeriod, Standings, Won
from daily.features.leagues.values import League
from daily.features.players.service.players import Player
from daily.features.players.views.names import distinct_names, player_name
from daily.features.standings.service import finishing, head_to_head
from daily.features.standings.service.ranking import Ranking, Row
from daily.features.standings.views.leaderboard import tenths
from daily.storage.together import together
from daily.web import current
from daily.web.current import site
from daily.web.formats import listed, written_date
from daily.web.forms import chosen
from daily.web.identity import player_id
from daily.web.languages import _
from daily.web.responses import page

COLUMNS = ("day", "week", "season", "accuracy")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_RECAP_ROWS = 10


def standings_page(league: League, on: date, invitation: str) -> Response:
    viewer, by = player_id(), chosen("by", {column: column for column in COLUMNS}, "season")
    check_opened(site(), on)
    with together(site()) as start:
        read, gathered = start(_read, league, viewer, on), start(league_gatherings, viewer, league)
        has_played = start(has_finished, site(), viewer, on)
    standings, champions, (weekly, seasonal, accurate) = read.value
    day, played, (gatherings, open_kinds) = standings.day(on), has_played.value, gathered.value
    columns = day.rows, weekly.rows, seasonal.rows, accurate.rows
    finished = {player.id for player in (*(row.player for row in day.rows), *day.unranked) if player.id}
    return page(
        "leagues/league.html",
        league=league,
        on=on,
        number=calendar.number(on),
        invitation=invitation,
        by=by,
        board=_ranking(standings.members, dict(zip(COLUMNS, columns, strict=True)), by, viewer),
        finished=finished,
        compared=finished & league.members.keys() if played else (),
        day=day,
        weekly=weekly,
        seasonal=seasonal,
        champions=champions,
        played=played,
        gatherings=gatherings,
        open_kinds=open_kinds,
    )


def records_page(league: League) -> Response:
    standings = Standings(site(), league)
    with together(site()) as start:
        champions, past_weeks = start(standings.champions), start(standings.past_weeks)
        records = start(tables.records, site(), league, standings.members)
        rivalries = start(rankings.rivalries, site(), standings.members, player_id())
    return page(
        "leagues/records.html",
        league=league,
        named=standings.named,
        champions=champions.value,
        past_weeks=past_weeks.value,
        matches=records.value[0],
        nights=records.value[1],
        most_matches=tables.MOST_MATCHES,
        rivalries=rivalries.value,
        rivalry_deals=head_to_head.DEALS,
    )


def recap_page(league: League, on: date | None) -> Response:
    """A week's recap, by default the latest with a closed day. It shows closed days only, so it spoils nothing."""
    standings = Standings(site(), league)
    on = on or max(standings.closed, calendar.FIRST_DATE)
    check_opened(site(), on)
    week = Period.around("week", on)
    lines = list(_recap(standings, week))
    link = current.public_url("leagues.league", league_id=league.id)
    return page("leagues/recap.html", league=league, week=week, text="\n".join(lines), link=link)


def medal(rank: int) -> str:
    return _MEDALS.get(rank, f"{rank}.")


def _read(league: League, viewer: str, on: date) -> tuple[Standings, Won | None, list[LeaguePeriod]]:
    """With the latest champion, and the rankings of the date's week, its season and its season's accuracy."""
    with together(site()) as start:
        start(finishing.settle_recent, site(), viewer)
        opened = start(Standings, site(), league, viewer)
    standings, week, season = opened.value, Period.around("week", on), season_on(league.plans, on)

    def periods() -> list[LeaguePeriod]:
        standings.read_ahead(on, (week, season))
        with together(site()) as start:
            found = [start(standings.period, period) for period in (week, season)]
            found.append(start(standings.period, season, "accuracy"))
        return [period.value for period in found]

    with together(site()) as start:
        champion, found = start(standings.champion), start(periods)
    return standings, champion.value, found.value


def _ranking(members: list[Player], columns: dict[str, list[Row]], by: str, viewer: str) -> Ranking:
    """Each member once: those with a place in the chosen column, and then the others."""
    scores = {name: {row.player: row.score for row in rows} for name, rows in columns.items()}

    def with_figures(row: Row) -> Row:
        figures = {name: column[row.player] for name, column in scores.items() if row.player in column}
        return replace(row, figures={by: row.score} if row.player is FORMER_MEMBER else figures)

    unplaced = (Row(0, member, 0) for member in members if member not in scores[by])
    return Ranking.whole([with_figures(row) for row in (*columns[by], *unplaced)], viewer)


def _recap(standings: Standings, week: Period) -> Iterator[str]:
    league, weekly = standings.league, standings.period(week)
    names = distinct_names([row.player for row in weekly.rows if row.player.id])
    if not weekly.rows:
        return

    def name(player: Player) -> str:
        return names.get(player.id, player_name(player)) if player.id else _("A former member")

    def leaders(rows: Sequence[Row]) -> str:
        return listed([name(row.player) for row in rows[:_RECAP_ROWS] if row.rank == 1])

    span = " – ".join(written_date(on, "d MMM") for on in (week.first, week.last))
    yield f"♠️ {league.name}"
    yield span if weekly.finished else _("{dates}, so far", dates=span)
    for row in weekly.rows[:_RECAP_ROWS]:
        yield f"{medal(row.rank)} {name(row.player)} {tenths(row.score)}"
    if accurate := standings.period(week, "accuracy").rows:
        yield "🎯 " + _("Most accurate: {names}, {accuracy}", names=leaders(accurate), accuracy=accurate[0].score)
    through = min(week.last, standings.closed)
    for season in dict.fromkeys(season_on(league.plans, on) for on in week.dates if on <= through):
        over = season.last <= through
        rows = standings.period(season).rows if over or not weekly.finished else standings.season_after(week)
        if rows and over:
            yield "🏆 " + _("Champion of season {number}: {names}", number=season.number, names=leaders(rows))
        elif rows:
            yield "📈 " + _("Leading season {number}: {names}", number=season.number, names=leaders(rows))
