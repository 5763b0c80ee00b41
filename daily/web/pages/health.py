"""For load balancers and process managers."""

from flask import Blueprint, Response

from daily.store.connection import is_up
from daily.web.current import site

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    if is_up(site().redis):
        return Response("ok\n", mimetype="text/plain")
    return Response("Redis does not answer\n", 503, mimetype="text/plain")
