"""The standings of a date, a week and a month."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

from babel.numbers import format_decimal
from flask import Blueprint, Response, jsonify

from daily.features.days.service.days import check_opened
from daily.features.days.views import solution_on
from daily.features.games import service as studying
from daily.features.players.views import player_name
from daily.features.standings.service import standings
from daily.features.standings.service.standings import Entry, Field
from daily.features.standings.store.boards import BidTally
from daily.features.standings.views import histogram
from daily.puzzle import calendar
from daily.puzzle.periods import Period, Span
from daily.web.current import site
from daily.web.forms import whole_number
from daily.web.identity import player_id
from daily.web.languages import language
from daily.web.responses import page, wants_json

blueprint = Blueprint("leaderboard", __name__)


@dataclass(frozen=True)
class Distribution:
    """How the field did. Only for someone who may study the date."""

    chart: histogram.Histogram
    bids: list[BidTally]
    players: int


@blueprint.get("/deal/<date:on>/leaderboard")
def show(on: date) -> Response:
    board = standings.leaderboard(site(), on, player_id(), whole_number("page", 1, least=1))
    may_study = studying.may_study(site(), player_id(), on)
    if wants_json():
        studied = {"histogram": None, "bids": None} if not may_study else _field_json(on, board.field)
        return jsonify(_page_json(board) | studied)
    return page(
        "standings/leaderboard.html",
        board=board,
        on=on,
        number=calendar.number(on),
        may_study=may_study,
        closed=calendar.is_closed(on, site().now()),
    )


@blueprint.get("/deal/<date:on>/leaderboard/<any(week, month):span>")
def period(on: date, span: Span) -> Response:
    check_opened(site(), on)
    shown = Period.around(span, on)
    board = standings.period_ranking(site(), shown, player_id(), whole_number("page", 1, least=1))
    if wants_json():
        return jsonify(_page_json(board) | {"first": shown.first.isoformat(), "last": shown.last.isoformat()})
    return page("standings/period.html", board=board, on=on, period=shown)


@blueprint.app_template_filter()
def tenths(total: float) -> str:
    """Always with its decimal, so that a column of totals lines up."""
    return format_decimal(total, "#,##0.0", language().locale)


@blueprint.app_template_global()
def has_opened(on: date) -> bool:
    return calendar.has_opened(on, site().now())


@blueprint.app_template_global()
def dates_beside(on: date) -> tuple[date, date]:
    return on - calendar.ONE_DAY, on + calendar.ONE_DAY


@blueprint.app_template_global()
def distribution_of(on: date, field: Field, own_score: int | None) -> Distribution | None:
    if not field.counts:
        return None
    marked = {} if own_score is None else {"you": own_score}
    if solution := solution_on(on):
        marked |= {"par": solution.par, "best" if solution.proven else "found": solution.best}
    return Distribution(histogram.lay_out(field.counts, marked), standings.bids_of(site(), on), field.players)


def _page_json(board: standings.Page) -> dict[str, Any]:
    return {
        "players": board.players,
        "entries": [_entry_json(entry) for entry in board.entries],
        "own": board.own and _entry_json(board.own),
        "page": board.page,
        "pages": board.pages,
    }


def _entry_json(entry: Entry) -> dict[str, Any]:
    return {"rank": entry.rank, "name": player_name(entry.player), "tag": entry.player.tag, "score": entry.score}


def _field_json(on: date, field: Field) -> dict[str, Any]:
    return {
        "histogram": [{"score": score, "players": players} for score, players in sorted(field.counts.items())],
        "bids": [asdict(tally) for tally in standings.bids_of(site(), on)],
    }
