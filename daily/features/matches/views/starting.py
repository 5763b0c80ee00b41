"""Making a match: against bots from ``/play``, for friends, for a league, or again."""

from flask import Response, request

from daily.features.matches.service import league_tables, rematches, seating
from daily.features.matches.views import blueprint
from daily.features.matches.views.answers import to_table
from daily.features.matches.views.lists import unfinished_matches
from daily.refusals import Refusal
from daily.table.views.card_table import solo_sitters
from daily.web import limits, match_options
from daily.web.current import site
from daily.web.errors import in_words, problem
from daily.web.identity import player_id
from daily.web.match_options import form_fields, read_options
from daily.web.responses import page, wants_json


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
    return to_table(league_tables.open_league_table(site(), player_id(), league_id, another="another" in request.form))


@blueprint.post("/table/<table_id>/rematch")
@limits.limited(limits.TABLES)
def rematch(table_id: str) -> Response:
    return to_table(rematches.rematch(site(), table_id, player_id()))


def _make(*, with_friends: bool) -> Response:
    try:
        options = read_options(request.form)
    except Refusal as refusal:
        return problem(refusal.status, in_words(refusal)) if wants_json() else choose_match(refusal)
    response = to_table(seating.make_match(site(), player_id(), options, with_friends=with_friends))
    match_options.remember(response, options)
    return response
