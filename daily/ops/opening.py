"""How commands reach the store: through REDIS_URL, or else the data folder's private server."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from daily.errors import SetupError
from daily.ops.private_redis.server import PrivateServer
from daily.settings import Settings
from daily.site import Site
from daily.storage import kvrocks
from daily.storage import site as site_store
from daily.storage.connection import Redis, RedisError, connect, refuse_eviction
from daily.storage.failures import explained


def refuse_unsafe(redis: Redis) -> None:
    refuse_eviction(redis)
    kvrocks.refuse_unsafe(redis)


@contextmanager
def reach_redis(
    settings: Settings, data_dir: Path, *, may_be_unsafe: bool = False
) -> Iterator[tuple[str, PrivateServer | None]]:
    """The address of Redis, and the private server if that is what answers there."""
    try:
        if settings.redis_url:
            if not may_be_unsafe:
                with closing(connect(settings.redis_url, verify_tls=settings.redis_tls_verify)) as redis:
                    refuse_unsafe(redis)
            yield settings.redis_url, None
        else:
            with PrivateServer(data_dir) as server:
                yield server.url, server
    except RedisError as error:
        raise SetupError(explained(error)) from None


def require_data_dir(data_dir: Path) -> None:
    if not PrivateServer(data_dir).folder.is_dir():
        raise SetupError(f"There is no site in {data_dir}; check --data-dir, or set REDIS_URL.")


@contextmanager
def open_site(data_dir: Path) -> Iterator[Site]:
    settings = Settings.from_environment()
    with reach_redis(settings, data_dir) as (url, _):
        yield Site.open(url, settings)


@contextmanager
def open_existing_site(data_dir: Path) -> Iterator[Site]:
    """`open_site`, for commands to which an empty store can only mean a mistyped folder or address."""
    settings = Settings.from_environment()
    if not settings.redis_url:
        require_data_dir(data_dir)
    # A backup is the way off an unsafe store.
    with reach_redis(settings, data_dir, may_be_unsafe=True) as (url, _):
        if not site_store.exists(connect(url, verify_tls=settings.redis_tls_verify)):
            raise SetupError("No site has run on that Redis; check --data-dir or REDIS_URL.")
        yield Site.open(url, settings)
