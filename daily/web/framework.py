"""Flask and Jinja, less the work that they do on each request for features that this site does not use."""

from collections.abc import Callable, MutableMapping
from typing import Any

import flask
from flask.templating import Environment
from werkzeug.http import parse_cookie
from werkzeug.utils import cached_property

MAX_BODY_BYTES = 128 * 1024


class _Request(flask.Request):
    # Flask would look these up in the app's configuration ten times for each form.
    max_content_length = max_form_memory_size = MAX_BODY_BYTES
    max_form_parts = 60

    @cached_property
    def cookies(self) -> dict[str, str]:  # type: ignore[override]
        """Werkzeug's own mapping builds an HTTP error for each cookie that is absent, as most are."""
        return parse_cookie(self.environ).to_dict()


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict is copied for each template and import in a fraction of the time that a ChainMap takes."""
        return super().make_globals(d) if d else self.globals


class App(flask.Flask):
    request_class = _Request
    jinja_environment = _Environment

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is a coroutine."""
        return func
