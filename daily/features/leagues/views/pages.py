"""A league's standings, its records and its weekly recap."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from flask import Response

from daily.features.days.service.days import check_opened
from daily.features.games.service import has_finished
from daily.features.leagues.service import rankings, tables
from daily.features.leagues.service.leagues import League
from daily.features.leagues.service.rankings import FORMER_MEMBER
from daily.features.players.service.players import Player
from daily.features.players.views import namesakes, player_name
from daily.features.standings.service import finishing, head_to_head
from daily.features.standings.service.standings import Entry
from daily.features.standings.views.leaderboard import tenths
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.puzzle.seasons import season_on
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


class Row(NamedTuple):
    rank: int | None
    player: Player
    scores: dict[str, float]
    """By column, where the player has one."""


def standings_page(league: League, on: date, invitation: str) -> Response:
    viewer, by = player_id(), chosen("by", {column: column for column in COLUMNS}, "season")
    check_opened(site(), on)
    finishing.settle_recent(site(), viewer)
    members, season = rankings.members_of(site(), league), season_on(league.plans, on)
    day = rankings.day_ranking(site(), members, viewer, on)
    weekly, seasonal = (
        rankings.period_ranking(site(), league, members, viewer, period)
        for period in (Period.around("week", on), season)
    )
    columns = (
        day.entries,
        weekly.entries,
        seasonal.entries,
        rankings.accuracy_ranking(site(), league, members, viewer, season),
    )
    return page(
        "leagues/league.html",
        league=league,
        viewer=viewer,
        members=members,
        on=on,
        number=calendar.number(on),
        invitation=invitation,
        by=by,
        rows=_rows(members, dict(zip(COLUMNS, columns, strict=True)), by),
        day=day,
        weekly=weekly,
        seasonal=seasonal,
        champions=next(iter(rankings.champions(site(), league, members)), None),
        played=has_finished(site(), viewer, on),
        table=tables.recent_table(site(), league),
        challenges=tables.open_challenges(site(), league),
    )


def records_page(league: League) -> Response:
    members = rankings.members_of(site(), league)
    return page(
        "leagues/records.html",
        league=league,
        members=members,
        champions=rankings.champions(site(), league, members),
        past_weeks=rankings.past_weeks(site(), league, members),
        matches=tables.match_records(site(), league, members),
        most_matches=tables.MOST_MATCHES,
        rivalries=rankings.rivalries(site(), members, player_id()),
        rivalry_deals=head_to_head.DEALS,
    )


def recap_page(league: League, on: date | None) -> Response:
    """Of closed days only, so that it spoils nothing. By default, of the last week that has one."""
    on = on or max(finishing.final_through(site()), calendar.FIRST_DATE)
    check_opened(site(), on)
    week = Period.around("week", on)
    lines = list(_recap(league, rankings.members_of(site(), league), week))
    link = current.public_url("leagues.league", league_id=league.id)
    return page("leagues/recap.html", league=league, week=week, text="\n".join(lines), link=link)


def _rows(members: list[Player], columns: dict[str, list[Entry]], by: str) -> list[Row]:
    """Each member once: those with a place in the chosen column, and then the others."""
    scores = {name: {entry.player: entry.score for entry in entries} for name, entries in columns.items()}

    def row(rank: int | None, player: Player) -> Row:
        return Row(rank, player, {name: column[player] for name, column in scores.items() if player in column})

    placed = [
        Row(entry.rank, entry.player, {by: entry.score})
        if entry.player is FORMER_MEMBER
        else row(entry.rank, entry.player)
        for entry in columns[by]
    ]
    return placed + [row(None, member) for member in members if member not in scores[by]]


def _recap(league: League, members: list[Player], week: Period) -> Iterator[str]:
    weekly, tagged = rankings.period_ranking(site(), league, members, None, week), namesakes(members)
    if not weekly.entries:
        return

    def name(player: Player) -> str:
        return player_name(player) + f" #{player.tag}" * (player.id in tagged) if player.id else _("A former member")

    def leaders(entries: Sequence[Entry]) -> str:
        return listed([name(entry.player) for entry in entries[:_RECAP_ROWS] if entry.rank == 1])

    span = " – ".join(written_date(on, "d MMM") for on in (week.first, week.last))
    yield f"♠️ {league.name}"
    yield span if weekly.finished else _("{dates}, so far", dates=span)
    for entry in weekly.entries[:_RECAP_ROWS]:
        yield f"{_MEDALS.get(entry.rank, f'{entry.rank}.')} {name(entry.player)} {tenths(entry.score)}"
    if accurate := rankings.accuracy_ranking(site(), league, members, None, week):
        yield "🎯 " + _("Most accurate: {names}, {accuracy}", names=leaders(accurate), accuracy=accurate[0].score)
    through = min(week.last, finishing.final_through(site()))
    for season in dict.fromkeys(season_on(league.plans, on) for on in week.dates if on <= through):
        if season.last <= through:
            if entries := rankings.period_ranking(site(), league, members, None, season).entries:
                yield "🏆 " + _("Champion of season {number}: {names}", number=season.number, names=leaders(entries))
        elif entries := rankings.season_through(site(), league, members, season, through):
            yield "📈 " + _("Leading season {number}: {names}", number=season.number, names=leaders(entries))
