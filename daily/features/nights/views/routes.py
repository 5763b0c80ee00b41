"""A game night's room, its shared screen and its rounds. Its tables are matches, at ``/table/ID``."""

from collections.abc import Callable, Iterator

from flask import Response, jsonify, make_response, render_template, request, url_for

from daily.features.friends.views.home import refused
from daily.features.matches.values.talk import Phrase
from daily.features.nights import mode
from daily.features.nights.service import records, room
from daily.features.nights.service.records import Snapshot
from daily.features.nights.values import DEALS, ROUNDS, Night, Presence
from daily.features.nights.views import blueprint
from daily.features.nights.views.room_page import room_page
from daily.features.nights.views.round_page import round_page
from daily.features.players.views.names import take_name
from daily.refusals import Refusal
from daily.storage.connection import if_there_is_room
from daily.table.views.streams import stream
from daily.web import limits
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.forms import chosen, whole_number
from daily.web.house_rules import read_rules
from daily.web.identity import is_signed_out, player_id
from daily.web.responses import page, see_other, wants_json

_USUAL_ROUNDS, _USUAL_DEALS = 3, 2


@blueprint.post("/nights")
@limits.limited(limits.TABLES)
def make() -> Response:
    league, another = request.form.get("league"), "another" in request.form
    try:
        rules, length = read_rules(request.form), _posted_length(_USUAL_ROUNDS, _USUAL_DEALS)
        take_name("name" if "name" in request.form else "own_name")
        return _to_room(room.make_night(site(), player_id(), rules, *length, league, another))
    except Refusal as refusal:
        return refused("night", refusal)


@blueprint.get("/nights")
def index() -> Response:
    return see_other(url_for("friends.index", start="night"))


@blueprint.get("/nights/<night_id>", defaults={"screen": False})
@blueprint.get("/nights/<night_id>/screen", defaults={"screen": True})
def show(night_id: str, screen: bool) -> Response:
    night, player = records.open_night(site(), night_id), player_id()
    with if_there_is_room():
        night = mode.mend(site(), night)
        # Opening the link is coming back; a forgotten tab that refreshes itself is not.
        if night.guests.get(player) is Presence.AWAY and not (screen or "waiting" in request.args or wants_json()):
            night = room.come_back(site(), night_id, player)
    if not screen:
        room.note_presence(site(), night, player)
    snapshot = records.snapshot_of(site(), night)
    return jsonify(room_page(snapshot, player).as_json()) if wants_json() else make_response(_drawn(snapshot, screen))


@blueprint.get("/nights/<night_id>/live", defaults={"screen": False})
@blueprint.get("/nights/<night_id>/screen/live", defaults={"screen": True})
def live(night_id: str, screen: bool) -> Response:
    records.open_night(site(), night_id)
    player = "" if screen else player_id()

    def pages() -> Iterator[str | None]:
        for snapshot in room.follow(site(), night_id, player):
            if snapshot and player and is_signed_out():
                return
            yield _drawn(snapshot, screen) if snapshot else None

    return stream(pages())


@blueprint.get("/nights/<night_id>/play")
def play(night_id: str) -> Response:
    return _to_table(records.open_night(site(), night_id))


@blueprint.get("/nights/<night_id>/rounds/<int:number>")
@limits.limited(limits.STUDY)
def show_round(night_id: str, number: int) -> Response:
    shown = round_page(records.snapshot_of(site(), records.open_night(site(), night_id)), number, player_id())
    return jsonify(shown.as_json()) if wants_json() else page("nights/round.html", round=shown)


@blueprint.post("/nights/<night_id>/join")
@limits.limited(limits.BEGINNING)
def join(night_id: str) -> Response:
    def arrive(player: str) -> Night:
        records.open_night(site(), night_id)
        take_name()
        return room.join(site(), night_id, player)

    return _act(night_id, arrive)


@blueprint.post("/nights/<night_id>/start")
def start(night_id: str) -> Response:
    def begin(player: str) -> Night:
        night, number = records.open_night(site(), night_id), whole_number("round", 1, least=1)
        return mode.start_round(site(), night_id, player, number, *_posted_length(night.length, night.deals))

    return _act(night_id, begin, _to_table)


@blueprint.post("/nights/<night_id>/end")
def end(night_id: str) -> Response:
    return _act(night_id, lambda player: mode.mend(site(), room.end(site(), night_id, player, whole_number("round"))))


@blueprint.post("/nights/<night_id>/sit")
def sit(night_id: str) -> Response:
    return _act(night_id, lambda player: mode.take_seat(site(), night_id, player), _to_table)


@blueprint.post("/nights/<night_id>/partner")
@limits.limited(limits.TALK)
def ask_partner(night_id: str) -> Response:
    return _act(night_id, lambda player: room.ask_partner(site(), night_id, player, request.form.get("who", "")))


@blueprint.post("/nights/<night_id>/say")
@limits.limited(limits.TALK)
def say(night_id: str) -> Response:
    phrases = {phrase.value: phrase.value for phrase in Phrase}
    return _act(night_id, lambda player: room.say(site(), night_id, player, chosen("phrase", phrases)))


@blueprint.get("/nights/<night_id>/<any(say, partner, join):action>")
def after_a_limit(night_id: str, action: str) -> Response:
    """A rate limit's page reloads its own address with GET, which must lead back to the room."""
    return _to_room(records.open_night(site(), night_id))


@blueprint.post("/nights/<night_id>/host")
def become_host(night_id: str) -> Response:
    return _act(night_id, lambda player: room.become_host(site(), night_id, player))


@blueprint.post("/nights/<night_id>/remove")
def remove(night_id: str) -> Response:
    def remove_guest(player: str) -> Night:
        room.check_host(night := records.open_night(site(), night_id), player)
        guest = room.guest_named(night, request.form.get("who", ""))
        return mode.mend(site(), room.leave(site(), night_id, guest)) if guest else night

    return _act(night_id, remove_guest)


@blueprint.post("/nights/<night_id>/leave")
def leave(night_id: str) -> Response:
    mode.mend(site(), room.leave(site(), night_id, player_id()))
    return see_other(url_for("friends.index"))


def _to_room(night: Night) -> Response:
    return see_other(url_for("nights.show", night_id=night.id, screen=False))


def _to_table(night: Night) -> Response:
    """The table that waits for the visitor, or else the room."""
    table = night.table_awaiting(player_id())
    return see_other(url_for("matches.show", table_id=table.id)) if table else _to_room(night)


def _act(night_id: str, action: Callable[[str], Night], then: Callable[[Night], Response] = _to_room) -> Response:
    """Do something in the room. A refusal shows the room as it now stands, with the reason."""
    try:
        return then(action(player_id()))
    except Refusal as refusal:
        if wants_json():
            return problem(refusal.status, in_words(refusal))
        snapshot = records.snapshot_of(site(), records.open_night(site(), night_id))
        return make_response(_drawn(snapshot, False, in_words(refusal)), refusal.status)


def _drawn(snapshot: Snapshot, screen: bool, error: str | None = None) -> str:
    if screen:
        return render_template("nights/screen.html", night=room_page(snapshot, ""))
    return render_template("nights/room.html", night=room_page(snapshot, player_id()), error=error)


def _posted_length(rounds: int, deals: int) -> tuple[int, int]:
    return chosen("rounds", {str(n): n for n in ROUNDS}, rounds), chosen("deals", {str(n): n for n in DEALS}, deals)
