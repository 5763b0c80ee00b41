"""Matches: against bots from ``/play``, and with friends at a table's link."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from flask import Response, jsonify, make_response, request, url_for

from daily.coach import Decision
from daily.deals.match_options import Options
from daily.features.matches.mode import MatchGame, open_game
from daily.features.matches.service import playing, seating
from daily.features.matches.service.following import follow, snapshot_of
from daily.features.matches.service.night_tables import check_may_look
from daily.features.matches.service.records import open_match
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.values.seat_history import Mover, Role
from daily.features.matches.values.talk import Phrase
from daily.features.matches.views import blueprint
from daily.features.matches.views.answers import as_html, as_json, as_turn
from daily.features.matches.views.lists import unfinished_matches
from daily.features.matches.views.match_page import match_page
from daily.features.matches.views.names import Names
from daily.features.players.views.names import take_name
from daily.features.review.views.finished_deal import FinishedDeal, Made, review_page
from daily.refusals import Conflict, NotAllowed, Refusal
from daily.spades import Seat
from daily.storage.connection import if_there_is_room
from daily.table.views import tips
from daily.table.views.card_table import solo_sitters
from daily.table.views.moves import answer_move, answer_teach
from daily.table.views.sheets import SHEETS
from daily.table.views.streams import stream
from daily.web import limits, match_options
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.forms import chosen, whole_number
from daily.web.identity import is_signed_out, player_id
from daily.web.languages import _
from daily.web.match_options import form_fields
from daily.web.responses import from_script, page, see_other, wants_json

_SEATS = {str(seat.value): seat for seat in Seat}


@blueprint.get("/play")
def choose_match(refusal: Refusal | None = None) -> Response:
    return page(
        "matches/play.html",
        refusal.status if refusal else 200,
        fields=form_fields(match_options.remembered(), request.form),
        error=refusal and in_words(refusal),
        bots=solo_sitters()[1:],
        unfinished=unfinished_matches(player_id()),
    )


@blueprint.post("/play")
@limits.limited(limits.TABLES)
def start_match() -> Response:
    return _make(with_friends=False)


@blueprint.post("/table")
@limits.limited(limits.TABLES)
def make_table() -> Response:
    return _make(with_friends=True)


@blueprint.post("/leagues/<league_id>/table")
@limits.limited(limits.TABLES)
def open_league_table(league_id: str) -> Response:
    return _to(seating.open_league_table(site(), player_id(), league_id, another="another" in request.form))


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
    return _show(record, name_saved="saved" in request.args)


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
        return _refuse(table_id, refusal)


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
        return answer_move(open_game(site(), table_id, player_id()), _show_game, lambda game: _address(game.record))
    except Refusal as refusal:  # Someone with no game here is shown the lobby, or the table as a watcher.
        return _refuse(table_id, refusal)


@blueprint.post("/table/<table_id>/next")
def go_on(table_id: str) -> Response:
    response = _act(table_id, lambda player: playing.go_on(site(), table_id, player, whole_number("deal")))
    tips.end_deal(response)
    return response


@blueprint.post("/table/<table_id>/say")
@limits.limited(limits.TALK)
def say(table_id: str) -> Response:
    phrases = {phrase.value: phrase for phrase in Phrase}
    return _act(table_id, lambda player: playing.say(site(), table_id, player, chosen("phrase", phrases)))


@blueprint.get("/table/<table_id>/say")
def after_too_much_talk(table_id: str) -> Response:
    """Where the page of a rate limit refreshes to."""
    return see_other(url_for(".show", table_id=table_id))


@blueprint.post("/table/<table_id>/seen")
def seen(table_id: str) -> Response:
    """From the script, when a turn has been on a visible page for a while."""
    playing.note_seen(site(), open_match(site(), table_id), player_id())
    return Response(status=204)


@blueprint.post("/table/<table_id>/sit")
@limits.limited(limits.BEGINNING)
def sit(table_id: str) -> Response:
    def take_seat(player: str) -> MatchRecord:
        if player in open_match(site(), table_id).players:
            _keep_choices(table_id, player)
        else:
            take_name()
        return seating.sit(site(), table_id, player, chosen("seat", _SEATS))

    return _act(table_id, take_seat)


@blueprint.post("/table/<table_id>/queue")
@limits.limited(limits.BEGINNING)
def queue(table_id: str) -> Response:
    def change_line(player: str) -> MatchRecord:
        if "out" in request.form and player not in open_match(site(), table_id).players:
            return seating.leave(site(), table_id, player)
        take_name()
        return seating.join_line(site(), table_id, player)

    return _act(table_id, change_line)


@blueprint.post("/table/<table_id>/free")
def free_seat(table_id: str) -> Response:
    def free(player: str) -> MatchRecord:
        _keep_choices(table_id, player)
        return seating.free_seat(site(), table_id, player, request.form.get("who", ""))

    return _act(table_id, free)


@blueprint.post("/table/<table_id>/name")
@limits.limited(limits.BEGINNING)
def rename(table_id: str) -> Response:
    def save_name(player: str) -> MatchRecord:
        _keep_options(table_id, player)
        if _name_is_new() or "name" not in request.form:
            return seating.rename(site(), table_id, player, request.form.get("name", ""))
        return open_match(site(), table_id)

    return _act(table_id, save_name, name_saved=True)


@blueprint.post("/table/<table_id>/options", defaults={"start": False})
@blueprint.post("/table/<table_id>/start", defaults={"start": True})
def set_options(table_id: str, start: bool) -> Response:
    def apply(player: str) -> MatchRecord:
        # The script posts to /options at every change, when the name may be half typed.
        if start or not from_script():
            _keep_choices(table_id, player)
        return seating.set_options(site(), table_id, player, _posted_options(), start=start)

    response = _act(table_id, apply)
    if start and response.status_code < 400:
        match_options.remember(response, _posted_options())
    return response


@blueprint.post("/table/<table_id>/host")
def become_host(table_id: str) -> Response:
    return _act(table_id, lambda player: seating.become_host(site(), table_id, player))


@blueprint.post("/table/<table_id>/stand-in")
def let_bot_play(table_id: str) -> Response:
    return _act(table_id, lambda player: playing.let_bot_play(site(), table_id, player, chosen("seat", _SEATS)))


@blueprint.post("/table/<table_id>/back")
def come_back(table_id: str) -> Response:
    return _act(table_id, lambda player: playing.come_back(site(), table_id, player))


@blueprint.post("/table/<table_id>/leave")
def leave(table_id: str) -> Response:
    seating.leave(site(), table_id, player_id())
    return see_other(url_for(".choose_match"))


@blueprint.post("/table/<table_id>/rematch")
@limits.limited(limits.TABLES)
def rematch(table_id: str) -> Response:
    return _to(seating.rematch(site(), table_id, player_id()))


def _make(*, with_friends: bool) -> Response:
    try:
        options = _posted_options()
    except Refusal as refusal:
        return problem(refusal.status, in_words(refusal)) if wants_json() else choose_match(refusal)
    response = _to(seating.make_match(site(), player_id(), options, with_friends=with_friends))
    match_options.remember(response, options)
    return response


def _act(table_id: str, action: Callable[[str], MatchRecord], *, name_saved: bool = False) -> Response:
    """Do something at a table. A refusal shows the table as it now stands, with the reason."""
    try:
        record = action(player_id())
    except Refusal as refusal:
        return _refuse(table_id, refusal)
    return _show(record, name_saved=name_saved) if from_script() else _to(record, name_saved=name_saved)


def _to(record: MatchRecord, *, name_saved: bool = False) -> Response:
    return see_other(_address(record, name_saved=name_saved))


def _address(record: MatchRecord, *, name_saved: bool = False) -> str:
    return url_for(".scores" if _from_scores() else ".show", table_id=record.id, saved=1 if name_saved else None)


def _show(
    record: MatchRecord, notice: str | None = None, advice: Decision | None = None, *, name_saved: bool = False
) -> Response:
    snapshot = snapshot_of(site(), record)
    if wants_json():
        return jsonify(as_json(snapshot, player_id(), advice))
    return make_response(as_html(snapshot, player_id(), advice=advice, notice=notice, name_saved=name_saved))


def _show_game(game: MatchGame, notice: str | None, advice: Decision | None = None) -> Response:
    return _show(game.record, notice, advice)


def _refuse(table_id: str, refusal: Refusal) -> Response:
    record, reason = open_match(site(), table_id), in_words(refusal)
    if wants_json():
        return problem(refusal.status, reason)
    snapshot, typed = snapshot_of(site(), record), request.form.get("name")
    shown = as_html(snapshot, player_id(), scores=_from_scores(), notice=reason, typed_name=typed)
    return make_response(shown, refusal.status)


def _from_scores() -> bool:
    return request.form.get("page") == "scores"


def _keep_choices(table_id: str, player: str) -> None:
    """A lobby is one form, so whichever of its buttons was pressed, save what was chosen and typed."""
    _keep_options(table_id, player)
    if _name_is_new():
        seating.rename(site(), table_id, player, request.form["name"])


def _keep_options(table_id: str, player: str) -> None:
    if "level" in request.form:
        # A form from someone who is no longer the host, or from before the start, still does the rest of its work.
        with suppress(NotAllowed, Conflict):
            seating.set_options(site(), table_id, player, _posted_options())


def _name_is_new() -> bool:
    """An untouched field must not turn a generated name into a chosen one, or undo a change made elsewhere."""
    return "name" in request.form and request.form["name"] != request.form.get("shown_name")


def _posted_options() -> Options:
    return match_options.read_options(request.form)
