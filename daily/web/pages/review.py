"""The review of a daily game, trying again from one of its decisions, and a closed date's best line."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, url_for

from daily.puzzle import calendar
from daily.services import daily_game, reviews
from daily.services.daily_game import DailyGame
from daily.services.days import kind_sentence
from daily.spades import Seat
from daily.web import bars
from daily.web.current import site, solution_on
from daily.web.daily_table import begin_practice
from daily.web.forms import whole_number
from daily.web.identity import player_id
from daily.web.languages import _
from daily.web.replay import FinishedDeal, replay_page, review_page
from daily.web.responses import see_other
from daily.web.table import solo_sitters

blueprint = Blueprint("review", __name__)
blueprint.add_app_template_global(bars.spans)
blueprint.add_app_template_global(bars.dot_places)
blueprint.add_app_template_global(bars.outlook_line)


@blueprint.get("/deal/<date:on>/review", defaults={"replay": False})
@blueprint.get("/deal/<date:on>/practice/review", defaults={"replay": True})
def show(on: date, replay: bool) -> Response:
    game = daily_game.open_game(site(), player_id(), on, replay=replay)
    table = url_for("daily.table", on=on, replay=replay)
    if replay and not game.deal.over:
        # Trying again replaces the practice game, and the Back button then leads here.
        return see_other(table)
    address, number = url_for(".show", on=on, replay=replay), game.day.number
    title = _("Practice #{number}", number=number) if replay else _("Deal #{number}", number=number)
    finished = FinishedDeal(game.deal, Seat.SOUTH, solo_sitters(), title, address, back=table, try_again=address)
    return review_page(finished, game=game)


@blueprint.post("/deal/<date:on>/review", defaults={"replay": False})
@blueprint.post("/deal/<date:on>/practice/review", defaults={"replay": True})
def try_again(on: date, replay: bool) -> Response:
    game = daily_game.open_game(site(), player_id(), on, replay=replay)
    # The second of a double click finds the practice game already begun again.
    if game.deal.over or not replay:
        before = reviews.before_decision(game.deal, Seat.SOUTH, whole_number("trick"))
        return begin_practice(on, before.moves)
    return see_other(url_for("daily.table", on=on, replay=True))


@blueprint.get("/deal/<date:on>/best")
def best(on: date) -> Response:
    solution, deal = reviews.best_game(site(), on)
    title = _("Deal #{number}", number=calendar.number(on))
    table = url_for("daily.table", on=on, replay=False)
    finished = FinishedDeal(deal, Seat.SOUTH, solo_sitters(), title, url_for(".best", on=on), back=table)
    return replay_page(finished, whole_number("trick", 0), solution=solution)


@blueprint.app_template_global()
def puzzle_of(game: DailyGame) -> dict[str, Any]:
    """What someone who has finished this game may know of its day."""
    reviews.check_finished(game.deal)
    on, kind = game.day.date, kind_sentence(game.day)
    return {
        "solution": solution_on(on),
        "kind": kind and _(kind),
        "closed": calendar.is_closed(on, site().now()),
        "closes_at": calendar.closes_at(on),
    }
