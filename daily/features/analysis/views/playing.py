"""A position played out at the card table."""

from flask import Response, jsonify, url_for

from daily.coach import Decision
from daily.features.analysis import mode
from daily.features.analysis.mode import PlayedOut
from daily.features.analysis.service.stepping import has_its_hand
from daily.features.analysis.views import blueprint
from daily.features.analysis.views.address import address_of, read_position, sent_fields
from daily.features.analysis.views.faults import check_position
from daily.features.analysis.views.waiting import check_may_ask
from daily.refusals import N_, Refusal
from daily.table.views.card_table import Table, arranged, solo_sitters
from daily.table.views.moves import answer_move, answer_teach
from daily.table.views.sheets import SHEETS
from daily.web import limits
from daily.web.current import site
from daily.web.forms import whole_number
from daily.web.responses import page, see_other, wants_json


@blueprint.get("/analyse/play")
@limits.limited(limits.TEACH)
def begin() -> Response:
    check_may_ask(view := check_position(read_position(sent_fields())))
    if not has_its_hand(view):
        raise Refusal(N_("Name all your cards before you play it out."))
    return see_other(_address(mode.begin(site(), view, whole_number("layout", 1))))


@blueprint.get("/analyse/play/<game>")
@limits.limited(limits.TEACH)
def show(game: str) -> Response:
    return _show(_open(game))


@blueprint.post("/analyse/play/<game>")
@limits.limited(limits.TEACH)
def move(game: str) -> Response:
    return answer_move(_open(game), _show, _address)


@blueprint.get("/analyse/play/<game>/teach")
@limits.limited(limits.TEACH)
def teach(game: str) -> Response:
    return answer_teach(_open(game), _show)


@blueprint.get("/analyse/play/<game>/<any(help, tricks):sheet>")
@limits.limited(limits.TEACH)
def show_sheet(game: str, sheet: str) -> Response:
    return SHEETS[sheet](_table(_open(game)))


def _open(token: str) -> PlayedOut:
    game = mode.open_game(site(), token)
    check_may_ask(game.on_the_board)
    return game


def _address(game: PlayedOut) -> str:
    return url_for(".show", game=game.token)


def _table(game: PlayedOut, notice: str | None = None, advice: Decision | None = None) -> Table:
    address = _address(game)
    return Table(
        view=game.view,
        sitters=solo_sitters()[: game.deal.seating.size],
        action=address,
        move_number=game.move_number,
        teach_url=f"{address}/teach",
        advice=advice,
        notice=notice,
        tips=False,
        offers=game.offers,
    )


def _show(game: PlayedOut, notice: str | None = None, advice: Decision | None = None) -> Response:
    table, position = _table(game, notice, advice), game.position
    if wants_json():
        return jsonify(table.as_json())
    back = address_of(view := game.on_the_board)
    if not game.over:
        return page("analysis/table.html", table=table, back=back)
    hands = [(table.sitters[seat].name, arranged(position.held(seat))) for seat in position.seating.seats]
    again, another = (address_of(view, ".begin", layout=game.layout + more) for more in (0, 1))
    return page("analysis/played_out.html", table=table, back=back, hands=hands, again=again, another=another)
