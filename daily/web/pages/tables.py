"""Matches: against bots from ``/play``, and with friends at a table's link."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from flask import Blueprint, Response, jsonify, make_response, request, stream_with_context, url_for

from daily.services.refusals import N_, Refusal
from daily.services.tables import history, playing, seating
from daily.services.tables.changing import open_table, own_seat
from daily.services.tables.following import follow
from daily.services.tables.history import Tally
from daily.services.tables.seating import LEVELS, Options
from daily.spades import TARGETS, IllegalMove, Seat
from daily.store.connection import RedisError
from daily.store.table_record import Table
from daily.web import preferences
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.forms import posted_move, whole_number
from daily.web.identity import player_id
from daily.web.languages import _
from daily.web.replay import FinishedDeal, review_page
from daily.web.responses import from_script, page, see_other, wants_json
from daily.web.table import foul_in_words, solo_sitters
from daily.web.visit import Visit

blueprint = Blueprint("tables", __name__)

_Choice = TypeVar("_Choice")
_SWITCH = {"on": True, "off": False}
_SEATS = {str(seat.value): seat for seat in Seat}


@blueprint.app_template_global()
def unfinished_matches() -> list[Visit]:
    return [Visit(table, player_id()) for table in history.unfinished(site(), player_id())]


@blueprint.app_template_global()
def finished_matches() -> list[Visit]:
    return [Visit(table, player_id()) for table in history.finished(site(), player_id())]


@blueprint.app_template_global()
def match_wins() -> dict[str, Tally]:
    return history.wins(site(), player_id())


@blueprint.get("/play")
def choose_match() -> Response:
    return page("tables/play.html", options=Options(), bots=solo_sitters()[1:])


@blueprint.post("/play")
def start_match() -> Response:
    return _to(seating.make_table(site(), player_id(), _posted_options(), with_friends=False))


@blueprint.post("/table")
def make_table() -> Response:
    return _to(seating.make_table(site(), player_id(), _posted_options(), with_friends=True))


@blueprint.get("/table/<table_id>")
def show(table_id: str) -> Response:
    table, player = open_table(site(), table_id), player_id()
    # Opening the link is coming back; a forgotten tab that refreshes itself is not.
    if table.seat_of(player) in table.away and not ("waiting" in request.args or wants_json()):
        table = playing.come_back(site(), table_id, player)
    seating.note_presence(site(), table, player)
    return _show(table)


@blueprint.get("/table/<table_id>/live")
def live(table_id: str) -> Response:
    """Server-sent events: the page's ``<main>`` whenever it may have changed, and a heartbeat in between."""
    open_table(site(), table_id)
    player = player_id()
    # An EventSource cannot send the header by which the script asks for <main> alone.
    request.environ["HTTP_X_SWAP"] = "1"

    def events() -> Iterator[str]:
        # When Redis fails the stream ends, and the browser asks again until it is answered.
        with suppress(RedisError):
            for table in follow(site(), table_id, player):
                yield _event("turn", Visit(table, player).as_page()) if table else _event("beat", "")

    return Response(stream_with_context(events()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@blueprint.get("/table/<table_id>/teach")
def teach(table_id: str) -> Response:
    table = open_table(site(), table_id)
    try:
        advice = playing.hint(table, player_id())
    except Refusal as refusal:
        return _refuse(table, refusal.status, in_words(refusal))
    visit = Visit(table, player_id())
    return jsonify(visit.as_json(advice)) if wants_json() else make_response(visit.as_page(advice=advice))


@blueprint.get("/table/<table_id>/scores")
def scores(table_id: str) -> Response:
    return page("tables/scores.html", visit=Visit(open_table(site(), table_id), player_id()))


@blueprint.get("/table/<table_id>/deal/<int:number>")
def review(table_id: str, number: int) -> Response:
    table = open_table(site(), table_id)
    seat, visit = own_seat(table, player_id()), Visit(table, player_id())
    deal, title = playing.finished_deal(table, number), _("Deal {number}", number=number)
    address = url_for(".review", table_id=table_id, number=number)
    return review_page(FinishedDeal(deal, seat, visit.sitters, title=title, address=address, back=visit.address))


@blueprint.post("/table/<table_id>")
def move(table_id: str) -> Response:
    return _act(table_id, lambda player: playing.play(site(), table_id, player, whole_number("turn"), posted_move()))


@blueprint.post("/table/<table_id>/next")
def go_on(table_id: str) -> Response:
    response = _act(table_id, lambda player: playing.go_on(site(), table_id, player, whole_number("deal")))
    preferences.end_first_deal(response)
    return response


@blueprint.post("/table/<table_id>/sit")
def sit(table_id: str) -> Response:
    return _act(table_id, lambda player: seating.sit(site(), table_id, player, _posted("seat", _SEATS)))


@blueprint.post("/table/<table_id>/name")
def rename(table_id: str) -> Response:
    return _act(table_id, lambda player: seating.rename(site(), table_id, player, request.form.get("name", "")))


@blueprint.post("/table/<table_id>/options", defaults={"start": False})
@blueprint.post("/table/<table_id>/start", defaults={"start": True})
def set_options(table_id: str, start: bool) -> Response:
    return _act(table_id, lambda player: seating.set_options(site(), table_id, player, _posted_options(), start=start))


@blueprint.post("/table/<table_id>/host")
def become_host(table_id: str) -> Response:
    return _act(table_id, lambda player: seating.become_host(site(), table_id, player))


@blueprint.post("/table/<table_id>/stand-in")
def let_bot_play(table_id: str) -> Response:
    return _act(table_id, lambda player: playing.let_bot_play(site(), table_id, player, _posted("seat", _SEATS)))


@blueprint.post("/table/<table_id>/back")
def come_back(table_id: str) -> Response:
    return _act(table_id, lambda player: playing.come_back(site(), table_id, player))


@blueprint.post("/table/<table_id>/leave")
def leave(table_id: str) -> Response:
    seating.leave(site(), table_id, player_id())
    return see_other(url_for(".choose_match"))


@blueprint.post("/table/<table_id>/rematch")
def rematch(table_id: str) -> Response:
    return _to(seating.rematch(site(), table_id, player_id()))


def _act(table_id: str, action: Callable[[str], Table]) -> Response:
    """Do something at a table. A refusal shows the table as it now stands, with the reason."""
    try:
        table = action(player_id())
    except IllegalMove as illegal:
        table = open_table(site(), table_id)
        return _refuse(table, 400, foul_in_words(illegal.foul, Visit(table, player_id()).view))
    except Refusal as refusal:
        return _refuse(open_table(site(), table_id), refusal.status, in_words(refusal))
    return _show(table) if from_script() else _to(table)


def _to(table: Table) -> Response:
    return see_other(url_for(".show", table_id=table.id))


def _show(table: Table) -> Response:
    visit = Visit(table, player_id())
    return jsonify(visit.as_json()) if wants_json() else make_response(visit.as_page())


def _refuse(table: Table, status: int, reason: str) -> Response:
    if wants_json():
        return problem(status, reason)
    return make_response(Visit(table, player_id()).as_page(notice=reason), status)


def _event(name: str, text: str) -> str:
    lines = text.strip().replace("\n", "\ndata:")
    return f"event:{name}\ndata:{lines}\n\n"


def _posted(name: str, choices: Mapping[str, _Choice], default: _Choice | None = None) -> _Choice:
    choice = choices.get(request.form[name]) if name in request.form else default
    if choice is None:
        raise Refusal(N_("“{field}” must be one of: {choices}."), field=name, choices=", ".join(choices))
    return choice


def _posted_options() -> Options:
    usual = Options()
    return Options(
        level=_posted("level", {level.value: level for level in LEVELS}, usual.level),
        target=_posted("target", {str(target): target for target in TARGETS}, usual.target),
        blind_nil=_posted("blind_nil", _SWITCH, usual.blind_nil),
        teach=_posted("teach", _SWITCH, usual.teach),
    )
