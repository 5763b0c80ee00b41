"""Watching and playing a match at its table's link."""

from collections.abc import Iterator

from flask import Response, make_response, request, url_for

from daily.coach import Decision
from daily.features.matches.mode import MatchGame, open_game
from daily.features.matches.service import playing, seating
from daily.features.matches.service.following import follow, snapshot_of
from daily.features.matches.service.night_tables import check_may_look
from daily.features.matches.service.records import open_match
from daily.features.matches.values.seat_history import Mover, Role
from daily.features.matches.values.talk import Phrase
from daily.features.matches.views import blueprint
from daily.features.matches.views.answers import act, address_of, as_html, as_turn, refuse, show_match
from daily.features.matches.views.match_page import match_page
from daily.features.matches.views.names import Names
from daily.features.review.views.finished_deal import FinishedDeal, Made, review_page
from daily.refusals import NotAllowed, Refusal
from daily.storage.connection import if_there_is_room
from daily.table.views import tips
from daily.table.views.moves import answer_move, answer_teach
from daily.table.views.sheets import SHEETS
from daily.table.views.streams import stream
from daily.web import limits
from daily.web.current import site
from daily.web.forms import chosen, whole_number
from daily.web.identity import is_signed_out, player_id
from daily.web.languages import _
from daily.web.responses import from_script, see_other, wants_json


@blueprint.get("/table/<table_id>")
def show(table_id: str) -> Response:
    record, player = open_match(site(), table_id), player_id()
    if record.night and not (wants_json() or from_script()):
        try:
            check_may_look(site(), record, player)
        except NotAllowed:  # Whoever is sent a table's address in place of the room's must still find the way in.
            return see_other(url_for("nights.show", night_id=record.night, screen=False))
    # Opening the link is coming back; a forgotten tab that refreshes itself is not.
    if record.seat_of(player) in record.away and not ("waiting" in request.args or wants_json()):
        with if_there_is_room():
            record = playing.come_back(site(), table_id, player)
    seating.note_presence(site(), record, player)
    if "waiting" not in request.args:
        playing.note_seen(site(), record, player)
    return show_match(record, name_saved="saved" in request.args)


@blueprint.get("/table/<table_id>/live")
def live(table_id: str) -> Response:
    check_may_look(site(), open_match(site(), table_id), player := player_id())

    def pages() -> Iterator[str | None]:
        for snapshot in follow(site(), table_id, player):
            if snapshot and player in snapshot.record.players and is_signed_out():
                return
            yield as_turn(snapshot, player) if snapshot else None

    return stream(pages())


@blueprint.get("/table/<table_id>/teach")
@limits.limited(limits.TEACH)
def teach(table_id: str) -> Response:
    try:
        return answer_teach(open_game(site(), table_id, player_id()), _show_game)
    except Refusal as refusal:
        return refuse(table_id, refusal)


@blueprint.get("/table/<table_id>/<any(help, tricks):sheet>")
def show_sheet(table_id: str, sheet: str) -> Response:
    return SHEETS[sheet](match_page(snapshot_of(site(), open_match(site(), table_id)), player_id()).table)


@blueprint.get("/table/<table_id>/scores")
def scores(table_id: str) -> Response:
    snapshot = snapshot_of(site(), open_match(site(), table_id))
    return make_response(as_html(snapshot, player_id(), scores=True, name_saved="saved" in request.args))


@blueprint.get("/table/<table_id>/deal/<int:number>")
@limits.limited(limits.STUDY)
def review(table_id: str, number: int) -> Response:
    record, player = open_match(site(), table_id), player_id()
    seat, names = (
        playing.reviewed_seat(record, player, number),
        Names(record, snapshot_of(site(), record).players, player),
    )
    finished = FinishedDeal(
        playing.finished_deal(record, number),
        seat,
        names.in_deal(number),
        title=_("Deal {number}", number=number),
        address=url_for(".review", table_id=table_id, number=number),
        back=url_for(".show", table_id=table_id),
        made=[Made(names.mover(at, by), own=by == Mover(Role.PERSON, player)) for at, by in record.movers(number)],
    )
    return review_page(finished)


@blueprint.post("/table/<table_id>")
def move(table_id: str) -> Response:
    try:
        return answer_move(open_game(site(), table_id, player_id()), _show_game, lambda game: address_of(game.record))
    except Refusal as refusal:  # Someone with no game here is shown the lobby, or the table as a watcher.
        return refuse(table_id, refusal)


@blueprint.post("/table/<table_id>/next")
def go_on(table_id: str) -> Response:
    response = act(table_id, lambda player: playing.go_on(site(), table_id, player, whole_number("deal")))
    tips.end_deal(response)
    return response


@blueprint.post("/table/<table_id>/say")
@limits.limited(limits.TALK)
def say(table_id: str) -> Response:
    phrases = {phrase.value: phrase for phrase in Phrase}
    return act(table_id, lambda player: playing.say(site(), table_id, player, chosen("phrase", phrases)))


@blueprint.get("/table/<table_id>/say")
def after_too_much_talk(table_id: str) -> Response:
    """A rate limit's page reloads its own address with GET, which must lead back to the table."""
    return see_other(url_for(".show", table_id=table_id))


@blueprint.post("/table/<table_id>/seen")
def seen(table_id: str) -> Response:
    """From the script, when a turn has been on a visible page for a while."""
    playing.note_seen(site(), open_match(site(), table_id), player_id())
    return Response(status=204)


def _show_game(game: MatchGame, notice: str | None, advice: Decision | None = None) -> Response:
    return show_match(game.record, notice, advice)
