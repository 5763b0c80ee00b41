"""A table's seats and its lobby: who sits where, under what name, and with which options."""

from contextlib import suppress

from flask import Response, request, url_for

from daily.features.matches.service import line, playing, seating
from daily.features.matches.service.records import open_match
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.views import blueprint
from daily.features.matches.views.answers import act
from daily.features.players.views.names import take_name
from daily.refusals import Conflict, NotAllowed
from daily.spades import Seat
from daily.web import limits, match_options
from daily.web.current import site
from daily.web.forms import chosen
from daily.web.identity import player_id
from daily.web.match_options import read_options
from daily.web.responses import from_script, see_other


@blueprint.post("/table/<table_id>/sit")
@limits.limited(limits.BEGINNING)
def sit(table_id: str) -> Response:
    def take_seat(player: str) -> MatchRecord:
        if player in open_match(site(), table_id).players:
            _keep_choices(table_id, player)
        else:
            take_name()
        return seating.sit(site(), table_id, player, _posted_seat())

    return act(table_id, take_seat)


@blueprint.post("/table/<table_id>/queue")
@limits.limited(limits.BEGINNING)
def queue(table_id: str) -> Response:
    def change_line(player: str) -> MatchRecord:
        if "out" in request.form and player not in open_match(site(), table_id).players:
            return seating.leave(site(), table_id, player)
        take_name()
        return line.join_line(site(), table_id, player)

    return act(table_id, change_line)


@blueprint.post("/table/<table_id>/free")
def free_seat(table_id: str) -> Response:
    def free(player: str) -> MatchRecord:
        _keep_choices(table_id, player)
        return seating.free_seat(site(), table_id, player, request.form.get("who", ""))

    return act(table_id, free)


@blueprint.post("/table/<table_id>/name")
@limits.limited(limits.BEGINNING)
def rename(table_id: str) -> Response:
    def save_name(player: str) -> MatchRecord:
        _keep_options(table_id, player)
        if _name_is_new() or "name" not in request.form:
            return seating.rename(site(), table_id, player, request.form.get("name", ""))
        return open_match(site(), table_id)

    return act(table_id, save_name, name_saved=True)


@blueprint.post("/table/<table_id>/options", defaults={"start": False})
@blueprint.post("/table/<table_id>/start", defaults={"start": True})
def set_options(table_id: str, start: bool) -> Response:
    def apply(player: str) -> MatchRecord:
        # The script posts to /options at every change, when the name may be half typed.
        if start or not from_script():
            _keep_choices(table_id, player)
        return seating.set_options(site(), table_id, player, read_options(request.form), start=start)

    response = act(table_id, apply)
    if start and response.status_code < 400:
        match_options.remember(response, read_options(request.form))
    return response


@blueprint.post("/table/<table_id>/host")
def become_host(table_id: str) -> Response:
    return act(table_id, lambda player: seating.become_host(site(), table_id, player))


@blueprint.post("/table/<table_id>/stand-in")
def let_bot_play(table_id: str) -> Response:
    return act(table_id, lambda player: playing.let_bot_play(site(), table_id, player, _posted_seat()))


@blueprint.post("/table/<table_id>/back")
def come_back(table_id: str) -> Response:
    return act(table_id, lambda player: playing.come_back(site(), table_id, player))


@blueprint.post("/table/<table_id>/leave")
def leave(table_id: str) -> Response:
    seating.leave(site(), table_id, player_id())
    return see_other(url_for(".choose_match"))


def _keep_choices(table_id: str, player: str) -> None:
    """A lobby is one form, so whichever of its buttons was pressed, save what was chosen and typed."""
    _keep_options(table_id, player)
    if _name_is_new():
        seating.rename(site(), table_id, player, request.form["name"])


def _keep_options(table_id: str, player: str) -> None:
    if "level" in request.form:
        # A form from someone who is no longer the host, or from before the start, still does the rest of its work.
        with suppress(NotAllowed, Conflict):
            seating.set_options(site(), table_id, player, read_options(request.form))


def _name_is_new() -> bool:
    """An untouched field must not turn a generated name into a chosen one, or undo a change made elsewhere."""
    return "name" in request.form and request.form["name"] != request.form.get("shown_name")


def _posted_seat() -> Seat:
    return chosen("seat", {str(seat.value): seat for seat in Seat})
