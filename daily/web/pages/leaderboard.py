"""A date's leaderboard."""

from datetime import date

from flask import Blueprint, Response, jsonify

from daily.puzzle import calendar
from daily.services import standings
from daily.web.current import site
from daily.web.formats import player_name
from daily.web.forms import whole_number
from daily.web.identity import player_id
from daily.web.responses import page, wants_json

blueprint = Blueprint("leaderboard", __name__)


@blueprint.get("/deal/<date:on>/leaderboard")
def show(on: date) -> Response:
    board = standings.leaderboard(site(), on, player_id(), whole_number("page", 1, least=1))
    if wants_json():
        entries = [{"rank": e.rank, "name": player_name(e.player), "score": e.score} for e in board.entries]
        return jsonify(players=board.field.players, entries=entries, page=board.page, pages=board.pages)
    return page("leaderboard.html", board=board, on=on, number=calendar.number(on))
