"""Who the visitor is, and proof that a form came from one of their own pages.

The signed cookie holds the player's id and a token that every form repeats. It is set on the first page view, which
stores nothing, so that a double-clicked first bid cannot make two players. Tokens do not expire.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from itsdangerous import BadSignature, Signer
from markupsafe import Markup, escape

from daily.refusals import N_, Conflict, NotAllowed, Refusal
from daily.site import Site
from daily.storage import devices
from daily.storage.connection import if_there_is_room
from daily.storage.devices import Device
from daily.tokens import new_player_id
from daily.web import current
from daily.web.browsers import browser_label
from daily.web.responses import from_script

COOKIE = "player"
LEFT_COOKIE = "earlier"
"""Holds the cookies of the records that this browser has switched from."""
_LONGEST_COOKIE = 1000
_MOST_LEFT, _MOST_OPENED = 10, 24


class _Identity(NamedTuple):
    player: str
    token: str
    signed_on: str = ""
    """The date of the cookie that the browser sent; empty if it sent none."""
    opened: str = ""
    """See `note_opened`."""


def install(app: Flask) -> None:
    app.before_request(_check_post)
    app.after_request(_keep_in_cookie)
    app.add_template_global(token_field)


def player_id() -> str:
    """The visitor's id. If their data was deleted or this device was signed out, they get a new one."""
    if "player" not in g:
        if _identity().signed_on:
            _check_status()
        g.player = g.identity.player
    player: str = g.player
    return player


def device_id() -> str:
    """Stands for this browser's cookie, which keeps its token for as long as it is renewed."""
    return _device_of(_identity())


def list_device() -> None:
    """Put this browser on the player's list of devices, which begins that list."""
    _list(player_id(), device_id(), None)


def is_signed_out() -> bool:
    """Whether this device has been signed out. It asks Redis each time, for long requests such as live streams."""
    return devices.followed(current.site(), _identity().player, device_id())[1].signed_out


def known_player() -> str | None:
    """The id in the request's cookie, unchecked: it may be deleted or signed out.

    It reads no store and sets no cookie.
    """
    return sent.player if (sent := _sent()) else None


def note_opened(name: str) -> None:
    """Remember, without storing anything, that this browser was shown something. The name is letters and digits.

    It is kept in the player's own cookie, so it can be thrown away only with the player.
    """
    if name not in opened()[:1]:
        latest, sent = list(dict.fromkeys([name, *opened()]))[:_MOST_OPENED], _identity()
        g.identity = sent._replace(opened="-".join(latest), signed_on=sent.signed_on and "changed")


def opened() -> list[str]:
    """The latest first."""
    return list(filter(None, _identity().opened.split("-")))


def become(response: Response, player: str, *, remember: bool = False) -> None:
    """Make this browser an existing player from now on, and perhaps ``remember`` the way back to the present one."""
    left = _left_behind()
    # The new token is derived, not random, so that a double tap makes one device.
    token = _signer(current.site()).get_signature(f"{_identity().token} becomes {player}")[:16].decode()
    identity = left.pop(player, _Identity(player, token))
    if remember:
        if len(left) >= _MOST_LEFT:
            message = N_("This browser already keeps {limit} other records. Join or delete one of them first.")
            raise Conflict(message, limit=_MOST_LEFT)
        left[player_id()] = _identity()
    _list(player, _device_of(identity), None)
    _set_cookie(response, identity._replace(opened=_identity().opened))
    _set_left(response, left.values())


def left_behind() -> dict[str, str]:
    """The players that this browser has switched from, each with its device there. One may have joined the present."""
    return {player: _device_of(identity) for player, identity in _left_behind().items()}


def sign_out(response: Response) -> None:
    """The browser's next page view makes a new player."""
    _set_left(response, (identity for player, identity in _left_behind().items() if player != g.get("player")))
    g.pop("identity", None)
    _drop_cookie(response, COOKIE)


def form_token() -> str:
    return _identity().token


def token_field() -> Markup:
    return Markup(f'<input type="hidden" name="token" value="{escape(_identity().token)}">')


def _check_status() -> None:
    site, identity = current.site(), _identity()
    player, status = devices.followed(site, identity.player, device_id())
    if player != identity.player:
        # Any date but today's has the cookie written again.
        g.identity = identity._replace(player=player, signed_on="joined")
    if status.deleted or status.signed_out:
        if request.method == "POST":
            deleted = N_("Your data was deleted, so nothing was done. Open the page again to start afresh.")
            out = N_("This device was signed out, so nothing was done. Open the page again to start afresh.")
            raise NotAllowed(deleted if status.deleted else out)
        g.identity = _stranger()
    elif status.has_list and (status.listed is None or status.listed.last_seen < site.now().date()):
        with if_there_is_room():
            _list(player, device_id(), status.listed)


def _list(player: str, name: str, before: Device | None) -> None:
    site = current.site()
    today = site.now().date()
    if before:
        devices.note(site, player, name, Device(browser_label(), before.first_seen, today))
    else:
        devices.add(site, player, name, Device(browser_label(), today, today))


def _device_of(identity: _Identity) -> str:
    return hashlib.sha256(identity.token.encode()).hexdigest()[:16]


def _signer(site: Site) -> Signer:
    return Signer(site.secret_keys, salt="player", key_derivation="hmac", digest_method=hashlib.sha256)


def _sent() -> _Identity | None:
    return _verified(current.site(), request.cookies.get(COOKIE, "")[:_LONGEST_COOKIE])


def _sent_as_left() -> list[_Identity]:
    cookies = request.cookies.get(LEFT_COOKIE, "").split("~")[:_MOST_LEFT]
    return [sent for cookie in cookies if cookie and (sent := _verified(current.site(), cookie[:_LONGEST_COOKIE]))]


def _left_behind() -> dict[str, _Identity]:
    """The earlier cookies that still work, by the player that each now belongs to."""
    site = current.site()
    followed = ((sent, *devices.followed(site, sent.player, _device_of(sent))) for sent in _sent_as_left())
    return {player: sent for sent, player, status in followed if not (status.deleted or status.signed_out)}


@lru_cache(maxsize=2048)
def _verified(site: Site, cookie: str) -> _Identity | None:
    try:
        return _Identity(*_signer(site).unsign(cookie).decode().split("."))
    except BadSignature:
        return None


def _stranger() -> _Identity:
    return _Identity(new_player_id(), secrets.token_urlsafe(12))


def _identity() -> _Identity:
    identity: _Identity | None = g.get("identity")
    if identity is None:
        identity = g.identity = _sent() or _stranger()
    return identity


def _keep_in_cookie(response: Response) -> Response:
    """The one place where a stranger becomes a player, and where a player's cookie is renewed each day.

    Any other request may lack its cookie only because the browser withheld it, and a new one would wipe a record.
    """
    if "identity" not in g or response.status_code >= 400:
        return response
    signed_on = g.identity.signed_on
    # Renewing keeps the cookie from expiring and moves it on to the newest secret key. A deleted player's must expire.
    if ("player" in g and signed_on != _today()) if signed_on else _is_page_view(response):
        _set_cookie(response, g.identity)
        _set_left(response, _sent_as_left())
    return response


def _is_page_view(response: Response) -> bool:
    destination, mode = request.headers.get("Sec-Fetch-Dest", "document"), request.headers.get("Sec-Fetch-Mode")
    # A page that is opened through the service worker arrives with Sec-Fetch-Dest: empty.
    passed_on = destination == "empty" and mode in ("navigate", "same-origin")
    whole_page = (destination == "document" or passed_on) and not from_script()
    return request.method == "GET" and response.status_code == 200 and response.mimetype == "text/html" and whole_page


def _set_cookie(response: Response, identity: _Identity) -> None:
    g.pop("identity", None)
    current.set_cookie(response, COOKIE, _signed(identity))


def _set_left(response: Response, left: Iterable[_Identity]) -> None:
    if value := "~".join(_signed(identity._replace(opened="")) for identity in left):
        current.set_cookie(response, LEFT_COOKIE, value)
    elif LEFT_COOKIE in request.cookies:
        _drop_cookie(response, LEFT_COOKIE)


def _drop_cookie(response: Response, name: str) -> None:
    response.delete_cookie(name, httponly=True, samesite="Lax", secure=current.is_https())


def _signed(identity: _Identity) -> str:
    return _signer(current.site()).sign(".".join(filter(None, identity._replace(signed_on=_today())))).decode()


def _today() -> str:
    return current.site().now().date().isoformat()


def _check_post() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS") or request.url_rule is None:
        return
    if _is_cross_site():
        raise NotAllowed(N_("That form was sent from another site, so nothing was done."))
    if COOKIE not in request.cookies:
        raise Refusal(N_("Daily Spades needs cookies to keep your game. Allow cookies for this site, then try again."))
    if not hmac.compare_digest(request.form.get("token", "").encode(), _identity().token.encode()):
        raise NotAllowed(N_("That page is out of date. Open it again and try once more."))


def _is_cross_site() -> bool:
    if fetched_from := request.headers.get("Sec-Fetch-Site"):
        return fetched_from not in ("same-origin", "none")
    if not (origin := request.headers.get("Origin")):
        return False
    hosts = (request.host, urlsplit(current.site().settings.public_url or "").netloc or request.host)
    return origin.partition("://")[2] not in hosts
