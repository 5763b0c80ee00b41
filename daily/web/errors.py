"""Friendly answers when something is refused or goes wrong."""

from flask import Flask, Response, current_app, jsonify, make_response
from werkzeug.exceptions import HTTPException

from daily.services.days import StillChoosing
from daily.services.refusals import N_, Refusal
from daily.store.connection import RedisError
from daily.web.languages import _
from daily.web.responses import page, wants_json

_RETRY_SECONDS = 3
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
    413: N_("That was more than the site accepts in one request."),
    500: N_("Something went wrong on our side. Your game is safe; please try again."),
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: problem(refusal.status, in_words(refusal)))
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(RedisError, _store_away)
    app.register_error_handler(StillChoosing, _still_choosing)


def in_words(refusal: Refusal) -> str:
    return _(refusal.message, **refusal.facts)


def problem(status: int, message: str, *, retry_after: int | None = None) -> Response:
    """The error page, or its JSON. Given ``retry_after``, the page refreshes itself."""
    if wants_json():
        response = make_response(jsonify(error=message), status)
    else:
        title = _(_TITLES.get(status, _TITLES[400]))
        response = page("problem.html", status, title=title, message=message, retry_after=retry_after)
    if retry_after is not None:
        response.headers["Retry-After"] = str(retry_after)
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = problem(status, _(_MESSAGES.get(status, _MESSAGES[400])))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _store_away(error: RedisError) -> Response:
    current_app.logger.warning("Redis failed: %s", type(error).__name__)
    message = _("We cannot reach the saved games just now. Nothing is lost; please try again shortly.")
    return problem(503, message, retry_after=_RETRY_SECONDS)


def _still_choosing(_error: StillChoosing) -> Response:
    return problem(503, _("The cards for this date are being shuffled and chosen."), retry_after=_RETRY_SECONDS)
