"""The player's own page."""

from flask import Blueprint, Response, request, url_for

from daily.services import players
from daily.services.refusals import Refusal
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.identity import player_id
from daily.web.responses import page, see_other, way_back

blueprint = Blueprint("me", __name__)


@blueprint.get("/me")
def show(refusal: Refusal | None = None) -> Response:
    return page(
        "me.html",
        refusal.status if refusal else 200,
        player=players.player_of(site(), player_id()),
        error=refusal and in_words(refusal),
    )


@blueprint.post("/me")
def rename() -> Response:
    try:
        players.rename(site(), player_id(), request.form.get("name", ""))
    except Refusal as refusal:
        return show(refusal)
    return see_other(way_back() if "back" in request.form else url_for(".show"))
