"""Who the visitor is, and proof that a form came from one of their own pages.

The signed cookie holds the player's id and a token that every form repeats. It is set on the first page view, which
stores nothing, so that a double-clicked first bid cannot make two players. Tokens do not expire.
"""

import hashlib
import hmac
import secrets
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from itsdangerous import BadSignature, Signer
from markupsafe import Markup

from daily.services.players import new_player_id
from daily.services.refusals import N_, NotAllowed, Refusal
from daily.services.site import Site
from daily.web import current

COOKIE = "player"
_LONGEST_COOKIE = 200


class _Identity(NamedTuple):
    player: str
    token: str
    signed_on: str
    """The date of the cookie that the browser sent; empty if it sent none."""


def install(app: Flask) -> None:
    app.before_request(_check_post)
    app.after_request(_renew_cookie)
    app.add_template_global(token_field)


def player_id() -> str:
    return _identity().player


def known_player() -> str | None:
    """The player whose cookie came with the request. Unlike `player_id`, it never leads to a cookie being set."""
    return sent.player if (sent := _sent()) else None


def become(player: str) -> None:
    """Make this browser that player from now on. Forms that it has open stop working."""
    g.identity = _Identity(player, secrets.token_urlsafe(12), "")


def token_field() -> Markup:
    return Markup('<input type="hidden" name="token" value="{}">').format(_identity().token)


def _signer(site: Site) -> Signer:
    return Signer(site.secret_keys, salt="player", key_derivation="hmac", digest_method=hashlib.sha256)


def _sent() -> _Identity | None:
    return _verified(current.site(), request.cookies.get(COOKIE, "")[:_LONGEST_COOKIE])


@lru_cache(maxsize=2048)
def _verified(site: Site, cookie: str) -> _Identity | None:
    try:
        return _Identity(*_signer(site).unsign(cookie).decode().split("."))
    except BadSignature:
        return None


def _identity() -> _Identity:
    if "identity" not in g:
        if sent := _sent():
            g.identity = sent
        else:
            become(new_player_id())
    identity: _Identity = g.identity
    return identity


def _renew_cookie(response: Response) -> Response:
    """Once a day, which keeps the cookie from expiring and moves it on to the newest secret key."""
    today = current.site().now().date().isoformat()
    if "identity" in g and g.identity.signed_on != today:
        value = ".".join(g.identity._replace(signed_on=today))
        current.set_cookie(response, COOKIE, _signer(current.site()).sign(value).decode())
    return response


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
