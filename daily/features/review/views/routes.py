"""The review of a daily game, trying again from one of its decisions, and a closed date's best line."""

from datetime import date

from flask import Blueprint, Response, url_for

from daily.features.days.views import par_and_best
from daily.features.play.service import daily_game
from daily.features.play.views.table_page import begin_practice
from daily.features.review import service
from daily.features.review.views import charts
from daily.features.review.views.finished_deal import FinishedDeal, playback_page, review_page
from daily.puzzle import calendar
from daily.spades import Seat
from daily.web import limits
from daily.web.card_table import solo_sitters
from daily.web.current import site
from daily.web.forms import whole_number
from daily.web.identity import player_id
from daily.web.languages import _
from daily.web.responses import see_other

blueprint = Blueprint("review", __name__)
blueprint.add_app_template_global(charts.outlook_line)


@blueprint.get("/deal/<date:on>/review", defaults={"replay": False})
@blueprint.get("/deal/<date:on>/practice/review", defaults={"replay": True})
@limits.limited(limits.STUDY)
def show(on: date, replay: bool) -> Response:
    game = daily_game.open_game(site(), player_id(), on, replay=replay)
    table = url_for("daily.table", on=on, replay=replay)
    if replay and not game.deal.over:
        # Trying again replaces the practice game, and the Back button then leads here.
        return see_other(table)
    address, number = url_for(".show", on=on, replay=replay), game.day.number
    title = _("Practice #{number}", number=number) if replay else _("Deal #{number}", number=number)
    finished = FinishedDeal(
        game.deal, Seat.SOUTH, solo_sitters(), title, address, back=table, try_again=address, board=game.day.board
    )
    service.check_finished(game.deal)
    possible = par_and_best(game.day, game.deal, replay=replay)
    return review_page(finished, possible=possible)


@blueprint.post("/deal/<date:on>/review", defaults={"replay": False})
@blueprint.post("/deal/<date:on>/practice/review", defaults={"replay": True})
@limits.limited(limits.STUDY)
def try_again(on: date, replay: bool) -> Response:
    game = daily_game.open_game(site(), player_id(), on, replay=replay)
    # The second of a double click finds the practice game already begun again.
    if game.deal.over or not replay:
        before = service.before_decision(game.deal, Seat.SOUTH, whole_number("trick"))
        return begin_practice(on, before.moves)
    return see_other(url_for("daily.table", on=on, replay=True))


@blueprint.get("/deal/<date:on>/best")
@limits.limited(limits.STUDY)
def best(on: date) -> Response:
    solution, deal = service.best_game(site(), on)
    title = _("Deal #{number}", number=calendar.number(on))
    table = url_for("daily.table", on=on, replay=False)
    finished = FinishedDeal(deal, Seat.SOUTH, solo_sitters(), title, url_for(".best", on=on), back=table)
    return playback_page(finished, whole_number("trick", 0), solution=solution)
