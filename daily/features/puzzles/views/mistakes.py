"""Retrying one's own mistakes. The move that was tried is in the address."""

from flask import Response, url_for

from daily.features.puzzles.mode import MistakeTry, open_mistake
from daily.features.puzzles.service import mistakes, solving
from daily.features.puzzles.views import blueprint
from daily.features.puzzles.views.attempt_page import attempt_page, table_of
from daily.table.views.moves import answer_move
from daily.table.views.sheets import SHEETS
from daily.web import limits
from daily.web.current import site
from daily.web.forms import named_move
from daily.web.identity import player_id
from daily.web.responses import page, see_other


@blueprint.get("/puzzles/mistakes")
@limits.limited(limits.PUZZLES)
def next_mistake() -> Response:
    if (queue := mistakes.queue_of(site(), player_id())).due:
        return see_other(url_for(".show_mistake", name=queue.first))
    return page("puzzles/mistakes.html", queue=queue, most=mistakes.MOST_KEPT)


@blueprint.get("/puzzles/mistakes/<name>")
@limits.limited(limits.PUZZLES)
def show_mistake(name: str) -> Response:
    game, tried = open_mistake(site(), player_id(), name), named_move("tried")
    return _show(game.after(tried) if tried is not None and tried in game.deal.legal else game)


@blueprint.post("/puzzles/mistakes/<name>")
@limits.limited(limits.PUZZLES)
def retry_mistake(name: str) -> Response:
    return answer_move(open_mistake(site(), player_id(), name), _show, _address)


@blueprint.get("/puzzles/mistakes/<name>/<any(help, tricks):sheet>")
def mistake_sheet(name: str, sheet: str) -> Response:
    game = open_mistake(site(), player_id(), name)
    return SHEETS[sheet](table_of(game, _address(game)))


def _address(game: MistakeTry) -> str:
    return url_for(".show_mistake", name=game.name, tried=str(game.attempt.moves[0]) if game.over else None)


def _show(game: MistakeTry, notice: str | None = None) -> Response:
    mistake, untried = game.mistake, url_for(".show_mistake", name=game.name)
    return attempt_page(
        game,
        untried,
        round(solving.solver_of(site(), player_id()).rating.value),
        notice,
        kind="mistake",
        again=untried,
        tried=_address(game),
        before=next(move for move in game.deal.legal if move == mistake.played),
        returns=None if mistake.solved or mistake.due <= site().now() else mistake.due,
    )
