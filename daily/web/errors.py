"""Friendly answers when something is refused or goes wrong."""

from contextlib import suppress

from flask import Flask, Response, current_app, jsonify, make_response
from werkzeug.exceptions import HTTPException

from daily.refusals import N_, NotReady, Refusal
from daily.storage.connection import RedisError
from daily.storage.failures import NO_ROOM, Failure, explained, failure_of
from daily.web.identity import known_player
from daily.web.languages import _
from daily.web.responses import page, wants_json

RETRY_SECONDS = 3
_LOOK_AGAIN_SECONDS = 1
_TITLES = {
    400: N_("That did not work"),
    404: N_("Nothing on this table"),
    429: N_("One moment"),
    500: N_("We dropped the cards"),
    503: N_("Back in a moment"),
}
_MESSAGES = {
    400: N_("The site could not understand that request."),
    404: N_("There is no page at this address."),
    408: N_("That took too long to arrive, so nothing was done. Check your connection and try again."),
    413: N_("That was more than the site accepts in one request."),
    500: N_("Something went wrong on our side. Your game is safe; please try again."),
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: problem(refusal.status, in_words(refusal)))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(RedisError, _store_failed)
    app.register_error_handler(NotReady, _not_ready)


def in_words(refusal: Refusal) -> str:
    return _(refusal.message, **refusal.facts)


def problem(status: int, message: str, *, retry_after: int | None = None, title: str = "") -> Response:
    """The error page, or its JSON. Given ``retry_after``, the page refreshes itself."""
    if wants_json():
        response = make_response(jsonify(error=message), status)
    else:
        title = title or _(_TITLES.get(status, _TITLES[400]))
        response = page("web/problem.html", status, title=title, message=message, retry_after=retry_after)
    if retry_after is not None:
        response.headers["Retry-After"] = str(retry_after)
    return response


def _not_ready(why: NotReady) -> Response:
    if known_player():
        with suppress(RedisError):
            why.hurry()
    message = _(str(why)) if wants_json() else _(str(why)) + " " + _("This page will fill itself in.")
    return problem(503, message, retry_after=_LOOK_AGAIN_SECONDS, title=_("On its way"))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = problem(status, _(_MESSAGES.get(status, _MESSAGES[400])))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _store_failed(error: RedisError) -> Response:
    current_app.logger.warning("%s", explained(error))
    if (failure := failure_of(error)) is Failure.OVERLOAD:
        message = _("The site has more visitors than it can serve just now. Nothing is lost; please try again shortly.")
    elif failure in NO_ROOM:
        message = _("We cannot save anything new just now. Nothing is lost; please try again shortly.")
    else:
        message = _("We cannot reach the saved games just now. Nothing is lost; please try again shortly.")
    return problem(503, message, retry_after=RETRY_SECONDS)
