"""A match as HTML, as JSON, and as a turn for its stream."""

from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

from flask import render_template, request

from daily.coach import Decision
from daily.features.matches.service.following import Snapshot
from daily.features.matches.service.history import deal_to_json
from daily.features.matches.views.match_page import deal_lines, match_page
from daily.features.players.views.names import is_nameless
from daily.web.identity import token_field
from daily.web.languages import language
from daily.web.match_options import form_fields
from daily.web.preferences import preferences

# A page for onlookers, cut at each form's token, for as long as any stream holds its snapshot.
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
    if (taste := (language(), is_nameless(), *preferences().values())) not in drawn:
        drawn[taste] = as_html(snapshot, player).split(token)
    return token.join(drawn[taste])
