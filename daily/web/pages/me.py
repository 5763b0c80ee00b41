"""The player's own page: statistics, name, recovery link and data."""

import json
from functools import partial

import segno
from flask import Blueprint, Response, g, request, url_for
from markupsafe import Markup

from daily.services import accounts, names, players, statistics
from daily.services.refusals import Refusal
from daily.web import current, identity
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.identity import player_id
from daily.web.match_lists import own_matches
from daily.web.responses import page, see_other, way_back

blueprint = Blueprint("me", __name__)


@blueprint.get("/me")
def show(refusal: Refusal | None = None) -> Response:
    return page(
        "me/record.html",
        refusal.status if refusal else 200,
        player=players.player_of(site(), player_id()),
        figures=statistics.statistics_of(site(), player_id(), current.today()),
        matches=own_matches(player_id()),
        max_name=names.MAX_LENGTH,
        error=refusal and in_words(refusal),
    )


@blueprint.post("/me")
def rename() -> Response:
    try:
        players.rename(site(), player_id(), request.form.get("name", ""))
    except Refusal as refusal:
        return show(refusal)
    return see_other(way_back() if "back" in request.form else url_for(".show"))


@blueprint.get("/me/recovery")
def recovery() -> Response:
    if (token := accounts.recovery_token(site(), player_id())) is None:
        return page("me/recovery.html", link=None)
    link = current.public_url("me.recover", token=token)
    code = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return page("me/recovery.html", link=link, qr_code=Markup(code))


@blueprint.post("/me/recovery")
def replace_recovery() -> Response:
    accounts.replace_recovery_token(site(), player_id())
    return see_other(url_for(".recovery"))


@blueprint.route("/recover/<token>", methods=["GET", "POST"])
def recover(token: str) -> Response:
    restored, present = players.players_of(site(), [accounts.recovered_by(site(), token), player_id()])
    if restored.id == present.id:
        return see_other(url_for(".show"))
    if request.method == "POST":
        identity.become(restored.id)
        return see_other(url_for(".show"))
    return page(
        "me/recover.html",
        token=token,
        restored=restored,
        restored_streak=statistics.streak_of(site(), restored.id),
        present=present,
        present_streak=statistics.streak_of(site(), present.id),
        # The menu would otherwise carry the token into other addresses, and so into logs.
        here=partial(url_for, ".show"),
    )


@blueprint.get("/me/data")
def download() -> Response:
    text = json.dumps(accounts.export(site(), player_id()), ensure_ascii=False, indent=1)
    attachment = {"Content-Disposition": 'attachment; filename="daily-spades.json"'}
    return Response(text, mimetype="application/json", headers=attachment)


@blueprint.get("/me/delete")
def ask_to_delete() -> Response:
    return page("me/delete.html", player=players.player_of(site(), player_id()))


@blueprint.post("/me/delete")
def delete() -> Response:
    accounts.delete(site(), player_id())
    identity.become(players.new_player_id())
    return see_other(url_for(".show", deleted=1))


@blueprint.app_template_global()
def own_streak() -> statistics.Streak:
    """Read once, though a result page shows it twice."""
    if "streak" not in g:
        g.streak = statistics.streak_of(site(), player_id())
    streak: statistics.Streak = g.streak
    return streak
