"""Rate limits on every request. An address's limit is sized for a classroom of 100."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from flask import Flask, Response, current_app, request

from daily.web.errors import problem
from daily.web.identity import known_player
from daily.web.languages import _
from daily.web.limiter import Limit, Limiter

_MINUTE, _TEN_MINUTES = 60, 600

ANYTHING = Limit("anything", per_player=600, per_address=20_000, seconds=_MINUTE)
BEGINNING = Limit("beginning", per_player=100, per_address=1_000, seconds=_TEN_MINUTES)
"""For whatever can store a new player."""
TABLES = Limit("tables", per_player=30, per_address=500, seconds=_TEN_MINUTES)
LEAGUES = Limit("leagues", per_player=30, per_address=500, seconds=_TEN_MINUTES)
ACCOUNT = Limit("account", per_player=30, per_address=500, seconds=_TEN_MINUTES)
TEACH = Limit("teach", per_player=60, per_address=3_000, seconds=_MINUTE)
STUDY = Limit("study", per_player=60, per_address=1_500, seconds=_MINUTE)
PUZZLES = Limit("puzzles", per_player=300, per_address=6_000, seconds=_MINUTE)
TRIES = Limit("tries", per_player=600, per_address=3_000, seconds=_TEN_MINUTES)
"""For a puzzle's first move, which can store a new player too."""
TALK = Limit("talk", per_player=12, per_address=1_200, seconds=_MINUTE)
IMAGES = Limit("images", per_player=60, per_address=600, seconds=_MINUTE)

_View = TypeVar("_View", bound=Callable[..., object])


def limited(limit: Limit, when: Callable[[], bool] = lambda: True) -> Callable[[_View], _View]:
    """Count a view's requests against this limit. Those of any other view, or not meeting `when`, have `ANYTHING`."""

    def mark(view: _View) -> _View:
        vars(view)["rate_limit"] = lambda: limit if when() else ANYTHING
        return view

    return mark


def unlimited(view: _View) -> _View:
    vars(view)["rate_limit"] = lambda: None
    return view


def install(app: Flask) -> None:
    if app.extensions["site"].settings.rate_limits:
        app.extensions["limiter"] = Limiter(app.extensions["site"])
        app.before_request(_check)


def are_on() -> bool:
    return "limiter" in current_app.extensions


def spend(price: int, once: Mapping[str, int] = {}, *, reserve: bool = False) -> int:
    """Take bytes from the address's allowance. If it has too few, give the seconds to wait. See `Limiter.spend`."""
    limiter: Limiter | None = current_app.extensions.get("limiter")
    return limiter.spend(known_player(), request.remote_addr or "", price, once, reserve=reserve) if limiter else 0


def _check() -> Response | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if (limit := getattr(view, "rate_limit", lambda: ANYTHING)()) is None:
        return None
    if not (seconds := current_app.extensions["limiter"].wait(limit, known_player(), request.remote_addr or "")):
        return None
    message = _("That was a lot at once from you or your network. Your game is safe; please try again shortly.")
    return refusal(seconds, message)


def refusal(seconds: int, message: str) -> Response:
    if request.access_route and request.remote_addr not in request.access_route:
        _warn_of_proxy()
    return problem(429, message, retry_after=seconds)


@cache
def _warn_of_proxy() -> None:
    current_app.logger.warning("A request through a proxy met a rate limit. Set DAILY_PROXY_HOPS, or all share one.")
