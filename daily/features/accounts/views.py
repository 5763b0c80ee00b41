"""The player's own page: statistics, name, recovery link and data."""

import json
from functools import partial

import segno
from flask import Blueprint, Response, request, url_for
from markupsafe import Markup

from daily.features.accounts import service
from daily.features.friends.service import records
from daily.features.friends.views import friend_address
from daily.features.matches.views.lists import own_matches
from daily.features.players.service import names, players
from daily.features.standings.service import statistics
from daily.refusals import N_, Refusal
from daily.web import current, identity, limits, links
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.identity import player_id
from daily.web.responses import page, see_other, way_back

blueprint = Blueprint("me", __name__)


@blueprint.get("/me")
def show() -> Response:
    return page(
        "accounts/record.html",
        player=players.player_of(site(), player_id()),
        figures=statistics.statistics_of(site(), player_id(), current.today()),
        friends=records.page_of(site(), player_id()),
        friend_address=partial(friend_address, player_id()),
        matches=own_matches(player_id()),
        max_name=names.MAX_LENGTH,
    )


@blueprint.post("/me")
@limits.limited(limits.BEGINNING)
def rename() -> Response:
    player, back = player_id(), way_back() if "back" in request.form else url_for(".show")
    try:
        players.rename(site(), player, request.form.get("name", ""))
    except Refusal as refusal:
        # A page of its own, since the form is far down the long pages that carry it.
        return page("accounts/name.html", refusal.status, error=in_words(refusal), back=back)
    return see_other(f"{back}?saved=1#saved")


@blueprint.get("/me/recovery")
def recovery() -> Response:
    if (token := service.recovery_token(site(), player_id())) is None:
        return page("accounts/recovery.html", link=None)
    link = current.public_url("me.recover", token=token)
    code = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return page("accounts/recovery.html", link=link, token=token, qr_code=Markup(code))


@blueprint.post("/me/recovery")
@limits.limited(limits.ACCOUNT)
def replace_recovery() -> Response:
    service.replace_recovery_token(site(), player_id(), request.form.get("replacing"))
    return see_other(url_for(".recovery"))


@blueprint.route("/recover", methods=["GET", "POST"])
@limits.limited(limits.ACCOUNT)
def paste_recovery() -> Response:
    """For a home-screen app, which has cookies of its own and no address bar."""
    if request.method != "POST":
        return page("accounts/paste_recovery.html", error=None)
    try:
        if (token := links.token_in(request.form.get("link", ""), "recover")) is None:
            raise Refusal(N_("That is not a recovery link. Copy the whole link from “Keep your streak safe”."))
        service.recovered_by(site(), token)
    except Refusal as refusal:
        return page("accounts/paste_recovery.html", refusal.status, error=in_words(refusal))
    return see_other(url_for(".recover", token=token))


@blueprint.route("/recover/<token>", methods=["GET", "POST"])
@limits.limited(limits.ACCOUNT)
def recover(token: str) -> Response:
    recovered, record = service.recovered_by(site(), token), see_other(url_for(".show"))
    if recovered == identity.known_player():
        return record
    if request.method == "POST":
        identity.become(record, recovered)
        return record
    restored, present = players.players_of(site(), [recovered, player_id()])
    return page(
        "accounts/recover.html",
        token=token,
        restored=restored,
        restored_streak=statistics.streak_of(site(), restored.id),
        present=present,
        present_streak=statistics.streak_of(site(), present.id),
        # The menu would otherwise carry the token into other addresses, and so into logs.
        here=partial(url_for, ".show"),
    )


@blueprint.get("/me/data")
@limits.limited(limits.ACCOUNT)
def download() -> Response:
    text = json.dumps(service.export(site(), player_id()), ensure_ascii=False, indent=1)
    attachment = {"Content-Disposition": 'attachment; filename="daily-spades.json"'}
    return Response(text, mimetype="application/json", headers=attachment)


@blueprint.get("/me/delete")
def ask_to_delete() -> Response:
    return page("accounts/delete.html", player=players.player_of(site(), player_id()))


@blueprint.post("/me/delete")
@limits.limited(limits.ACCOUNT)
def delete() -> Response:
    # Not `player_id`, which would refuse the second of a double tap.
    if player := identity.known_player():
        service.delete(site(), player)
    identity.sign_out(response := see_other(url_for(".show", deleted=1)))
    return response
