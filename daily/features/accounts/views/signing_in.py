"""Keeping a streak and getting it back: passkeys, codes, joining two records, and the list of devices."""

from functools import partial

from flask import Response, jsonify, request, url_for

from daily.features.accounts.service import codes, data, merging, passkeys, records, signing_out
from daily.features.accounts.views import blueprint
from daily.features.players.service.players import Player, player_of, players_of
from daily.features.players.views.names import player_name
from daily.features.standings.service.statistics import days_played
from daily.refusals import N_, Conflict, NotFound
from daily.storage import devices
from daily.storage.together import each, together
from daily.web import current, identity, limits
from daily.web.browsers import browser_label
from daily.web.current import site
from daily.web.identity import device_id, player_id
from daily.web.limiter import address_digest
from daily.web.responses import page, see_other


@blueprint.get("/me/keep")
def keep() -> Response:
    player = player_id()
    kept = passkeys.listed(site(), player)
    leaving = "leaving" in request.args and _is_only_way_in()
    return page("accounts/keep.html", passkeys=len(kept), code=codes.live_code(site(), player), leaving=leaving)


@blueprint.post("/me/code")
@limits.limited(limits.ACCOUNT)
def make_code() -> Response:
    identity.list_device()
    codes.make_code(site(), player_id(), device_id())
    return see_other(url_for(".keep", _anchor="code"))


@blueprint.post("/me/passkeys/options")
@limits.limited(limits.ACCOUNT)
def options_to_make() -> Response:
    player = player_of(site(), player_id())
    options = passkeys.options_to_make(
        site(), current.origin(), player.id, device_id(), f"{player_name(player)} #{player.tag}"
    )
    return Response(options, mimetype="application/json")


@blueprint.post("/me/passkeys")
@limits.limited(limits.ACCOUNT)
def make_passkey() -> Response:
    passkeys.make(
        site(), current.origin(), player_id(), device_id(), request.form.get("credential", ""), browser_label()
    )
    identity.list_device()
    return jsonify(next=url_for(".keep", made=1))


@blueprint.post("/sign-in/passkey/options")
@limits.limited(limits.ACCOUNT)
def options_to_sign_in() -> Response:
    return Response(passkeys.options_to_sign_in(site(), current.origin(), device_id()), mimetype="application/json")


@blueprint.post("/sign-in/passkey")
@limits.limited(limits.ACCOUNT)
def sign_in() -> Response:
    present = player_id()
    owner = passkeys.owner_of(site(), current.origin(), device_id(), request.form.get("credential", ""))
    if owner != present and data.has_record(site(), present):
        codes.arrive(site(), device_id(), owner)
        return jsonify(next=url_for(".confirm"))
    response = jsonify(next=url_for("accounts.show"))
    if owner != present:
        _become(response, owner, remember=False)
    return response


@blueprint.route("/sign-in", methods=["GET", "POST"])
@limits.limited(limits.ACCOUNT)
def confirm() -> Response:
    player_id()
    if (proved := codes.arrival(site(), device := device_id())) is None:
        if request.method != "POST" or "cancel" in request.form:
            return see_other(url_for("accounts.paste_recovery"))
        raise NotFound(N_("That took more than ten minutes, so nothing was changed. Please sign in again."))
    response = confirm_or_carry_out(proved, url_for(".confirm"))
    if request.method == "POST":
        codes.end_arrival(site(), device)
    return response


@blueprint.post("/sign-in/back")
@limits.limited(limits.ACCOUNT)
def go_back() -> Response:
    for player, device in identity.left_behind().items():
        if Player(player).handle == request.form.get("record"):
            codes.arrive(site(), device_id(), player, device)
            return see_other(url_for(".confirm"))
    raise NotFound(N_("This browser no longer has a way back to that record."))


@blueprint.get("/me/devices")
def show_devices() -> Response:
    player, today = player_id(), site().now().date()
    listed = {device_id(): devices.Device(browser_label(), today, today)} | devices.listed(site(), player)
    made = passkeys.listed(site(), player)
    # Finding a record that has no results takes a look at every date, so that waits until they sign out.
    only_way_in = days_played(site(), player) > 0 and _is_only_way_in()
    return page("accounts/devices.html", devices=listed, own=device_id(), passkeys=made, only_way_in=only_way_in)


@blueprint.post("/me/devices")
@limits.limited(limits.ACCOUNT)
def sign_out() -> Response:
    player, own, device = player_id(), device_id(), request.form.get("device")
    if device == own and _is_only_way_in():
        return see_other(url_for(".keep", leaving=1))
    identity.list_device()
    response = see_other(url_for(".show_devices"))
    if device == "others":
        signing_out.sign_out_others(site(), player, own)
    elif device:
        signing_out.sign_out(site(), player, device)
    if device == own:
        identity.sign_out(response := see_other(url_for("accounts.paste_recovery")))
    return response


@blueprint.post("/me/passkeys/remove")
@limits.limited(limits.ACCOUNT)
def remove_passkey() -> Response:
    before = passkeys.credential_ids(site(), player_id())
    passkeys.remove(site(), player_id(), request.form.get("passkey", ""))
    gone = before - passkeys.credential_ids(site(), player_id())
    return naming_removed_passkeys(see_other(url_for(".show_devices")), gone)


def naming_removed_passkeys(response: Response, gone: set[str]) -> Response:
    """Have the next page's script tell the browser to stop offering those that have gone.

    It is told by a cookie, since anyone could put them in a link.
    """
    if gone:
        response.set_cookie("removed_passkeys", ".".join(sorted(gone)), 600, samesite="Lax", secure=current.is_https())
    return response


def take_code(typed: str) -> Response:
    player_id()
    codes.use_code(site(), typed, device_id(), address_digest(site(), request.remote_addr or ""))
    return see_other(url_for("accounts.confirm"))


def left_behind() -> list[Player]:
    return players_of(site(), [player for player in identity.left_behind() if player != player_id()])


def confirm_or_carry_out(proved: str, action: str) -> Response:
    """Ask before signing in as the ``proved`` player, or do it.

    The browser's present record is joined to that one only if the form has ``join``.
    """
    present, done = player_id(), see_other(url_for("accounts.show"))
    if proved == present:
        return done
    shown = f"{Player(proved).handle} {Player(present).handle}"
    if request.method == "POST":
        if "cancel" in request.form:
            return see_other(url_for("days.home"))
        if request.form.get("shown", shown) != shown:
            raise Conflict(N_("That page showed other records, so nothing was changed. Please sign in again."))
        if "join" in request.form:
            identity.list_device()
            merging.merge(site(), proved, present)
            return see_other(url_for("accounts.show", joined=Player(proved).handle))
        _become(done, proved, remember=data.has_record(site(), present))
        return done
    with together(site()) as start:
        result = start(records.joined, site(), proved, present)
        kept = start(each, site(), partial(data.has_record, site()), (proved, present))
    has_other, joining = kept.value
    return page(
        "accounts/recover.html",
        action=action,
        shown=shown,
        both=result.value.apart if joining else {},
        result=result.value,
        may_switch=joining and has_other,
    )


def _is_only_way_in() -> bool:
    here = {device_id(), identity.left_behind().get(player_id(), "")}
    return signing_out.is_only_way_in(site(), player_id(), here)


def _become(response: Response, player: str, *, remember: bool) -> None:
    present, device = player_id(), device_id()
    identity.become(response, player, remember=remember)
    # Stop the old record's reminders on this device, since no page could turn them off afterwards.
    signing_out.stop_reminders(site(), present, device)
