"""The daily deal: its table, Teach, practice and the result."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, jsonify, make_response, url_for

from daily.bots import Advice, Level, advise
from daily.puzzle import calendar
from daily.services import daily_game, standings
from daily.services.daily_game import DailyGame
from daily.services.fairness import seal_json
from daily.services.players import player_of
from daily.services.refusals import Refusal
from daily.spades import IllegalMove, Seat, codes
from daily.store.games import Kind
from daily.web import current, preferences
from daily.web.current import site, solution_on
from daily.web.daily_table import address_of, table_of, table_page
from daily.web.errors import in_words, problem
from daily.web.forms import posted_move, whole_number
from daily.web.identity import player_id
from daily.web.responses import from_script, see_other, wants_json
from daily.web.table import foul_in_words

blueprint = Blueprint("daily", __name__)


@blueprint.get("/")
def home() -> Response:
    return _show(_open(current.today()), home=True)


@blueprint.get("/deal/<date:on>", defaults={"replay": False})
@blueprint.get("/deal/<date:on>/practice", defaults={"replay": True})
def table(on: date, replay: bool) -> Response:
    return _show(_open(on, replay))


@blueprint.post("/deal/<date:on>", defaults={"replay": False})
@blueprint.post("/deal/<date:on>/practice", defaults={"replay": True})
def move(on: date, replay: bool) -> Response:
    try:
        turn = whole_number("turn")
        game = daily_game.open_to_play(site(), player_id(), on, turn, replay=replay)
        game = daily_game.play(site(), game, turn, posted_move())
    except IllegalMove as illegal:
        game = _open(on, replay)
        return _refuse(game, 400, foul_in_words(illegal.foul, game.deal.view(Seat.SOUTH)))
    except Refusal as refusal:
        return _refuse(_open(on, replay), refusal.status, in_words(refusal))
    response = _show(game) if from_script() else see_other(address_of(game))
    if game.deal.over:
        preferences.end_first_deal(response)
    return response


@blueprint.get("/deal/<date:on>/teach", defaults={"replay": False})
@blueprint.get("/deal/<date:on>/practice/teach", defaults={"replay": True})
def teach(on: date, replay: bool) -> Response:
    game = _open(on, replay)
    if game.deal.over:
        return see_other(address_of(game))
    if game.kind is Kind.RANKED:
        return _show(game, ask_first=True)
    return _show(game, advice=advise(Level.HARD, game.deal.view(Seat.SOUTH)))


@blueprint.post("/deal/<date:on>/teach")
def accept_help(on: date) -> Response:
    daily_game.accept_help(site(), _open(on))
    return see_other(url_for(".teach", on=on, replay=False))


@blueprint.post("/deal/<date:on>/practice/restart")
def restart(on: date) -> Response:
    daily_game.try_again(site(), player_id(), on)
    return see_other(url_for(".table", on=on, replay=True))


def _open(on: date, replay: bool = False) -> DailyGame:
    return daily_game.open_game(site(), player_id(), on, replay=replay)


def _refuse(game: DailyGame, status: int, reason: str) -> Response:
    if wants_json() or game.deal.over:
        return problem(status, reason)
    return make_response(_show(game, notice=reason), status)


def _show(
    game: DailyGame,
    *,
    advice: Advice | None = None,
    notice: str | None = None,
    ask_first: bool = False,
    home: bool = False,
) -> Response:
    shown = table_of(game, advice, notice)
    if wants_json():
        return jsonify(shown.as_json() | _daily_json(game))
    if not game.deal.over:
        unfinished = daily_game.left_unfinished(site(), game.player, game.day.date) if home else None
        return table_page(game, shown, home=home, ask_first=ask_first, unfinished=unfinished)
    score, field = _ranking(game)
    # A friend's link can lead to a date ahead of the player's own, or behind it.
    on, today = game.day.date, current.today()
    today_waits = on < today or (on > today and not daily_game.has_finished(site(), game.player, today))
    next_deal = calendar.midnight(max(on, today) + calendar.ONE_DAY, current.zone())
    return table_page(
        game,
        shown,
        "daily/result.html",
        home=home,
        ranked_score=score,
        field=field,
        player=player_of(site(), game.player),
        unfinished=daily_game.left_unfinished(site(), game.player, today),
        seconds_to_next=None if today_waits else int((next_deal - site().now()).total_seconds()),
    )


def _ranking(game: DailyGame) -> tuple[int | None, standings.Field]:
    """This game's score if it is on the board, and everyone who is."""
    score = None if game.replay else standings.ranked_score(site(), game.day.date, game.player)
    return score, standings.field_of(site(), game.day.date)


def _daily_json(game: DailyGame) -> dict[str, Any]:
    return {
        "date": game.day.date.isoformat(),
        "number": game.day.number,
        "ranked": game.kind is Kind.RANKED,
        "assisted": game.kind is Kind.ASSISTED,
        **seal_json(site(), game.day),
        "result": _result_json(game) if game.deal.over else None,
    }


def _result_json(game: DailyGame) -> dict[str, Any]:
    score, field = _ranking(game)
    solution = solution_on(game.day.date)
    return {
        "hands": [codes(hand) for hand in game.deal.hands],
        "points": game.deal.points,
        "score": game.deal.margin(),
        "rank": None if score is None else field.rank(score),
        "players": field.players,
        "par": solution and solution.par,
        "best": solution and solution.best,
        "proven": solution and solution.proven,
    }
