"""For load balancers and process managers."""

from flask import Blueprint, Response

from daily.ops.status import servers
from daily.storage.connection import RedisError
from daily.storage.failures import failure_of
from daily.storage.kvrocks import Kvrocks
from daily.web import limits
from daily.web.current import site

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@limits.unlimited
def health() -> Response:
    try:
        site().redis.ping()
        space = servers.space(site().redis) if isinstance(site().redis, Kvrocks) else None
    except RedisError as error:
        return Response(f"{failure_of(error).value}\n", 503, mimetype="text/plain")
    # A full store still serves pages, so it is no reason to take the site away.
    disk = f"disk: {(space.room or 0) // 10**6} MB left\n" if space else ""
    return Response(f"ok\n{disk}", mimetype="text/plain")
