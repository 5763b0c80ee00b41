"""Answering a request at a table: with its page, its JSON, a turn for its stream, or its address."""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from flask import Response, jsonify, make_response, render_template, request, url_for

from daily.coach import Decision
from daily.features.matches.service.following import Snapshot, snapshot_of
from daily.features.matches.service.history import deal_to_json
from daily.features.matches.service.records import open_match
from daily.features.matches.values.match_record import MatchRecord
from daily.features.matches.views.match_page import match_page
from daily.features.matches.views.scores import deal_lines
from daily.features.players.views.names import is_nameless
from daily.refusals import Refusal
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.identity import player_id, token_field
from daily.web.languages import language
from daily.web.match_options import form_fields
from daily.web.preferences import preferences
from daily.web.responses import from_script, see_other, wants_json

# The watchers' pages of each snapshot that a stream still holds, split where a visitor's form token goes.
_for_onlookers: WeakKeyDictionary[Snapshot, dict[Hashable, list[str]]] = WeakKeyDictionary()


def as_json(snapshot: Snapshot, player: str, advice: Decision | None = None) -> dict[str, Any]:
    match = match_page(snapshot, player, advice)
    return match.table.as_json() | {
        "winner": match.winner,
        "over": match.over,
        "deals": [deal_to_json(deal) for deal in snapshot.record.match.finished_deals],
        "started": match.started,
        "watching": match.seat is None,
    }


def as_html(
    snapshot: Snapshot,
    player: str,
    *,
    scores: bool = False,
    advice: Decision | None = None,
    notice: str | None = None,
    name_saved: bool = False,
    typed_name: str | None = None,
) -> str:
    """The lobby, the card table or a score sheet, as the match stands; or with ``scores``, the page of its score."""
    match = match_page(snapshot, player, advice, notice)
    name = "scores" if scores else "lobby" if not match.started else "sheet" if match.table.view.over else "table"
    return render_template(
        f"matches/{name}.html",
        match=match,
        table=match.table,
        deals=[] if name == "table" else deal_lines(snapshot.record, player, match.viewer),
        name_saved=name_saved,
        typed_name=typed_name,
        fields=form_fields(match.options, request.form if notice else None) if name == "lobby" else None,
    )


def as_turn(snapshot: Snapshot, player: str) -> str:
    """`as_html`, drawn once for all watchers who have no part in the match."""
    if player in snapshot.record.remembered:
        return as_html(snapshot, player)
    drawn, token = _for_onlookers.setdefault(snapshot, {}), str(token_field())
    if (variant := (language(), is_nameless(), *preferences().values())) not in drawn:
        drawn[variant] = as_html(snapshot, player).split(token)
    return token.join(drawn[variant])


def act(table_id: str, action: Callable[[str], MatchRecord], *, name_saved: bool = False) -> Response:
    """Do something at a table. A refusal shows the table as it now stands, with the reason."""
    try:
        record = action(player_id())
    except Refusal as refusal:
        return refuse(table_id, refusal)
    return show_match(record, name_saved=name_saved) if from_script() else to_table(record, name_saved=name_saved)


def to_table(record: MatchRecord, *, name_saved: bool = False) -> Response:
    return see_other(address_of(record, name_saved=name_saved))


def address_of(record: MatchRecord, *, name_saved: bool = False) -> str:
    return url_for(".scores" if _from_scores() else ".show", table_id=record.id, saved=1 if name_saved else None)


def show_match(
    record: MatchRecord, notice: str | None = None, advice: Decision | None = None, *, name_saved: bool = False
) -> Response:
    snapshot = snapshot_of(site(), record)
    if wants_json():
        return jsonify(as_json(snapshot, player_id(), advice))
    return make_response(as_html(snapshot, player_id(), advice=advice, notice=notice, name_saved=name_saved))


def refuse(table_id: str, refusal: Refusal) -> Response:
    record, reason = open_match(site(), table_id), in_words(refusal)
    if wants_json():
        return problem(refusal.status, reason)
    snapshot, typed = snapshot_of(site(), record), request.form.get("name")
    shown = as_html(snapshot, player_id(), scores=_from_scores(), notice=reason, typed_name=typed)
    return make_response(shown, refusal.status)


def _from_scores() -> bool:
    return request.form.get("page") == "scores"
