"""Rate limits on every request. An address's limit is sized for a classroom of 100."""

from functools import cache

from flask import Flask, Response, current_app, request

from daily.web.current import site
from daily.web.errors import problem
from daily.web.identity import known_player
from daily.web.languages import _
from daily.web.limiter import Limit, Limiter

_MINUTE, _TEN_MINUTES = 60, 600

ANYTHING = Limit("anything", per_player=600, per_address=20_000, seconds=_MINUTE)
BEGINNING = Limit("beginning", per_player=100, per_address=1_000, seconds=_TEN_MINUTES)
TABLES = Limit("tables", per_player=30, per_address=500, seconds=_TEN_MINUTES)
LEAGUES = Limit("leagues", per_player=30, per_address=500, seconds=_TEN_MINUTES)
ACCOUNT = Limit("account", per_player=30, per_address=500, seconds=_TEN_MINUTES)
TEACH = Limit("teach", per_player=60, per_address=3_000, seconds=_MINUTE)
STUDY = Limit("study", per_player=60, per_address=1_500, seconds=_MINUTE)
IMAGES = Limit("images", per_player=60, per_address=600, seconds=_MINUTE)

BY_ENDPOINT: dict[str, Limit | None] = {
    "static": None,
    "health.health": None,
    # These and a daily bid are what can store a new player.
    **dict.fromkeys(("daily.accept_help", "daily.restart", "me.rename", "tables.sit", "tables.rename"), BEGINNING),
    **dict.fromkeys(("tables.start_match", "tables.make_table", "tables.rematch"), TABLES),
    **dict.fromkeys(("leagues.create", "leagues.join"), LEAGUES),
    **dict.fromkeys(("me.replace_recovery", "me.recover", "me.paste_recovery", "me.download", "me.delete"), ACCOUNT),
    **dict.fromkeys(("daily.teach", "tables.teach"), TEACH),
    **dict.fromkeys(("review.show", "review.try_again", "review.best", "tables.review", "leagues.league"), STUDY),
    **dict.fromkeys(("sharing.image", "sharing.site_image"), IMAGES),
}
"""Any other endpoint has `ANYTHING`; None is no limit."""


def install(app: Flask) -> None:
    if app.extensions["site"].settings.rate_limits:
        app.extensions["limiter"] = Limiter(app.extensions["site"])
        app.before_request(_check)


def _check() -> Response | None:
    endpoint = request.endpoint or ""
    bidding = endpoint == "daily.move" and "bid" in request.form
    if (limit := BEGINNING if bidding else BY_ENDPOINT.get(endpoint, ANYTHING)) is None:
        return None
    if not (seconds := current_app.extensions["limiter"].wait(limit, known_player(), request.remote_addr or "")):
        return None
    if "X-Forwarded-For" in request.headers and not site().settings.proxy_hops:
        _warn_of_proxy()
    message = _("That was a lot at once from you or your network. Your game is safe; please try again shortly.")
    return problem(429, message, retry_after=seconds)


@cache
def _warn_of_proxy() -> None:
    current_app.logger.warning("A request through a proxy met a rate limit. Set DAILY_PROXY_HOPS, or all share one.")
