"""The player's own page: statistics, name, recovery link and data."""

import json
from functools import partial

from flask import Response, request, url_for

from daily.features.accounts.service import codes, data, merging, passkeys
from daily.features.accounts.views import blueprint
from daily.features.accounts.views.signing_in import (
    confirm_or_carry_out,
    left_behind,
    naming_removed_passkeys,
    take_code,
)
from daily.features.friends.service import records
from daily.features.friends.views.routes import friend_address
from daily.features.matches.views.lists import own_matches
from daily.features.players.service import names, players
from daily.features.players.service.recovery import recovered_by, recovery_token, replace_recovery_token
from daily.features.puzzles.service.progress import progress_of
from daily.features.standings.service import statistics
from daily.refusals import N_, Refusal, TooMany
from daily.storage.deleted import is_deleted
from daily.storage.together import together
from daily.web import current, identity, limits, links
from daily.web.current import site
from daily.web.errors import in_words
from daily.web.identity import player_id
from daily.web.qr_codes import qr_code
from daily.web.responses import page, see_other, way_back


@blueprint.get("/me")
def show() -> Response:
    player = player_id()
    with together(site()) as start:
        named, progress = start(players.player_of, site(), player), start(progress_of, site(), player)
        figures = start(statistics.statistics_of, site(), player, current.today())
        friends, matches, left = start(records.page_of, site(), player), start(own_matches, player), start(left_behind)
        being_joined = start(merging.is_being_joined, site(), player)
    if being_joined.value and "joined" in request.args:
        return page("accounts/joining.html")
    return page(
        "accounts/record.html",
        player=named.value,
        figures=figures.value,
        progress=progress.value,
        friends=friends.value,
        friend_address=partial(friend_address, player),
        matches=matches.value,
        left_behind=left.value,
        being_joined=being_joined.value,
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
    if (token := recovery_token(site(), player_id())) is None:
        return page("accounts/recovery.html", link=None)
    link = current.public_url("accounts.recover", token=token)
    return page("accounts/recovery.html", link=link, token=token, qr_code=qr_code(link))


@blueprint.post("/me/recovery")
@limits.limited(limits.ACCOUNT)
def replace_recovery() -> Response:
    identity.list_device()
    replace_recovery_token(site(), player_id(), request.form.get("replacing"))
    return see_other(url_for(".recovery"))


@blueprint.route("/recover", methods=["GET", "POST"])
@limits.limited(limits.ACCOUNT)
def paste_recovery() -> Response:
    """Signing in by a passkey, a code or a pasted link, since a home-screen app has no address bar."""
    if request.method != "POST":
        return page("accounts/paste_recovery.html", error=None, left_behind=left_behind())
    typed = request.form.get("link") or request.form.get("code", "")
    try:
        if "link" not in request.form or codes.as_code(typed):
            return take_code(typed)
        if (token := links.token_in(typed, "recover")) is None or len(token) < 2 * codes.LENGTH:
            raise Refusal(
                N_("That is not a recovery link, nor a code of {length} letters and digits."), length=codes.LENGTH
            )
        recovered_by(site(), token)
    except Refusal as refusal:
        response = page(
            "accounts/paste_recovery.html", refusal.status, error=in_words(refusal), left_behind=left_behind()
        )
        if isinstance(refusal, TooMany):
            response.headers["Retry-After"] = str(refusal.seconds)
        return response
    return see_other(url_for(".recover", token=token))


@blueprint.route("/recover/<token>", methods=["GET", "POST"])
@limits.limited(limits.ACCOUNT)
def recover(token: str) -> Response:
    return confirm_or_carry_out(recovered_by(site(), token), url_for(".recover", token=token))


@blueprint.get("/me/data")
@limits.limited(limits.ACCOUNT)
def download() -> Response:
    text = json.dumps(data.export(site(), player_id()), ensure_ascii=False, indent=1)
    attachment = {"Content-Disposition": 'attachment; filename="daily-spades.json"'}
    return Response(text, mimetype="application/json", headers=attachment)


@blueprint.get("/me/delete")
def ask_to_delete() -> Response:
    return page("accounts/delete.html", player=players.player_of(site(), player_id()))


@blueprint.post("/me/delete")
@limits.limited(limits.ACCOUNT)
def delete() -> Response:
    # `player_id` would refuse the second of a double tap.
    known = identity.known_player()
    had = passkeys.credential_ids(site(), known) if known else set()
    if known and is_deleted(site(), known):
        done = not data.is_being_deleted(site(), known)
    else:
        done = not known or data.delete(site(), player_id())
    response = see_other(url_for(".show", deleted=1)) if done else page("accounts/deleting.html", 202)
    identity.sign_out(response)
    return naming_removed_passkeys(response, had)
