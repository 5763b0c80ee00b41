"""The daily deal: its table, Teach, practice and the result."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, jsonify, make_response, request, url_for

from daily.bots import Advice
from daily.features.days.service.seals import seal_json
from daily.features.days.views import solution_on
from daily.features.games import service as studying
from daily.features.games.store import Kind
from daily.features.play.service import daily_game
from daily.features.play.service.daily_game import DailyGame
from daily.features.play.views.table_page import address_of, begin_practice, table_of, table_page
from daily.features.players.service.players import player_of
from daily.features.standings.service import standings
from daily.features.standings.service.statistics import streak_of
from daily.puzzle import calendar, coaching
from daily.refusals import Refusal
from daily.spades import IllegalMove, Move, Seat, codes
from daily.web import current, limits, preferences
from daily.web.card_table import foul_in_words
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.formats import local_moment
from daily.web.forms import posted_move, whole_number
from daily.web.identity import known_player, player_id
from daily.web.languages import _
from daily.web.responses import from_script, see_other, wants_json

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
@limits.limited(limits.BEGINNING, when=lambda: "bid" in request.form)
def move(on: date, replay: bool) -> Response:
    try:
        game = _play(on, replay, whole_number("turn"), posted_move())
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
@limits.limited(limits.TEACH)
def teach(on: date, replay: bool) -> Response:
    game = _open(on, replay)
    if game.deal.over:
        return see_other(address_of(game))
    if game.kind is Kind.RANKED:
        return _show(game, ask_first=True)
    return _show(game, advice=coaching.teach(game.day, game.deal))


@blueprint.post("/deal/<date:on>/teach")
@limits.limited(limits.BEGINNING)
def accept_help(on: date) -> Response:
    daily_game.accept_help(site(), _open(on))
    return see_other(url_for(".teach", on=on, replay=False))


@blueprint.post("/deal/<date:on>/practice/restart")
@limits.limited(limits.BEGINNING)
def restart(on: date) -> Response:
    return begin_practice(on)


def _play(on: date, replay: bool, turn: int, move: Move) -> DailyGame:
    # A deleted player has no game for the write to find, so this way need not ask whether they are.
    player = None if replay else known_player()
    game = daily_game.play_from_memory(site(), player, on, turn, move) if player else None
    return game or daily_game.play(site(), _open(on, replay), turn, move)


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
        missed = streak_of(site(), game.player, game.day.date).saved_by if home and game.deal.bidding else None
        return table_page(game, shown, home=home, ask_first=ask_first, unfinished=unfinished, missed=missed)
    score, field = _ranking(game)
    # A friend's link can lead to a date ahead of the player's own, or behind it.
    on, today = game.day.date, current.today()
    today_waits = on < today or (on > today and not studying.has_finished(site(), game.player, today))
    next_deal = calendar.midnight(max(on, today) + calendar.ONE_DAY, current.zone())
    return table_page(
        game,
        shown,
        "play/result.html",
        home=home,
        ranked_score=score,
        field=field,
        why_practice=_why_practice(game),
        practising=daily_game.replay_under_way(site(), game.player, on) is not None,
        player=player_of(site(), game.player),
        unfinished=daily_game.left_unfinished(site(), game.player, today),
        seconds_to_next=None if today_waits else int((next_deal - site().now()).total_seconds()),
    )


def _why_practice(game: DailyGame) -> str:
    on, now = game.day.date, site().now()
    if game.replay:
        return _("Practice: only your first game of a deal counts.")
    if calendar.is_closed(on, now):
        closing = local_moment(calendar.closes_at(on))
        return _("Practice: this deal closed on {moment}, and only games finished by then count.", moment=closing)
    if calendar.is_open(on, now):
        return _("Practice: this game was taken out of the standings.")
    return _("Practice: this date had ended everywhere on Earth when you began.")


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
