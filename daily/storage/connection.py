"""Connecting to one Redis, to Sentinel or to a Cluster, and running scripts there."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, cast
from urllib.parse import parse_qsl, unquote, urlencode

from redis import Redis, RedisError, ResponseError, exceptions
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.connection import SSLConnection, parse_url
from redis.retry import Retry
from redis.sentinel import Sentinel, SentinelConnectionPool

from daily.errors import SetupError
from daily.storage.failures import NO_ROOM, failure_of
from daily.storage.kvrocks import Kvrocks
from daily.storage.pool import Pool, one_call
from daily.storage.together import Batch, Command, Sharing

__all__ = ["Redis", "RedisError", "ResponseError", "Script", "connect", "if_there_is_room", "keys_like", "primaries"]

# Short enough that visitors get an error page within 3 s if Redis stalls.
TIMEOUT_SECONDS = 1.5
# How long a request waits for a free connection: under the 30 s after which Heroku's router gives up.
_POOL_WAIT_SECONDS = 20.0
_SENTINEL_TIMEOUT_SECONDS = 0.4
MAX_CONNECTIONS = 16
# With those of the supervisor, the worker and a command or two, these fit the 40 that a small hosted plan allows.
_WEB_CONNECTIONS = 30
# Live tables keep one for their subscription.
_FEWEST_CONNECTIONS = 3

_LOGIN = ("username", "password", "ssl_", "socket_timeout", "socket_connect_timeout", "retry", "protocol")
_SEVERAL_HOSTS = re.compile(r"(rediss?)\+(sentinel|cluster)://([^/?]*@)?([^/?]+)/?([^?]*)\??(.*)")


def connect(url: str, *, verify_tls: bool = True) -> Redis:
    """A client that has answered a ping. It never retries, since a write whose reply was lost may have run."""
    try:
        redis = _client(url, verify_tls)
        redis.ping()
    except (ValueError, TypeError):
        # The library's message may quote the address, password and all.
        raise SetupError("REDIS_URL is not a Redis address; write it as redis://HOST:PORT/0.") from None
    except (RedisError, exceptions.RedisClusterException) as error:
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            raise SetupError(
                "Redis's TLS certificate is not trusted; add ?ssl_ca_certs=FILE to REDIS_URL "
                "or, for a self-signed one, set DAILY_REDIS_TLS_VERIFY=off."
            ) from None
        reason = "No Sentinel names that primary." if "No master found" in str(error) else error
        raise SetupError(f"Redis cannot be reached; check REDIS_URL. {reason}") from None
    return redis


def refuse_eviction(redis: Redis) -> None:
    """Raise `SetupError` if Redis would evict keys when full.

    It reads INFO, since many hosts disable CONFIG. A node that is down, or that forbids INFO too, is skipped.
    """
    servers = [redis]
    if isinstance(cluster := cast(object, redis), RedisCluster):
        servers = [cluster.get_redis_connection(node) for node in cluster.get_nodes()]  # type: ignore[no-untyped-call]
    elif isinstance(pool := redis.connection_pool, _SentinelPool):
        servers += pool.replicas()
    for server in servers:
        with suppress(RedisError):
            memory = server.info("memory")
            policy = memory.get("maxmemory_policy", "noeviction")
            if policy != "noeviction" and memory.get("maxmemory") != 0:
                raise SetupError(
                    f"Redis has maxmemory-policy {policy}, so it would delete games when full; set it to noeviction."
                )


def shared_among(url: str, processes: int) -> str:
    """The address for each of that many web processes, with its share of connections unless it names a number."""
    if "max_connections=" in url:
        return url
    share = max(_FEWEST_CONNECTIONS, min(MAX_CONNECTIONS, _WEB_CONNECTIONS // processes))
    return f"{url}{'&' if '?' in url else '?'}max_connections={share}"


@contextmanager
def if_there_is_room() -> Iterator[None]:
    """Skip an optional write while Redis refuses writes, so that reading never needs one. Other errors pass."""
    try:
        yield
    except RedisError as error:
        if failure_of(error) not in NO_ROOM:
            raise


def primaries(redis: Redis) -> list[Redis]:
    """A client for each server that holds part of the keys."""
    if isinstance(cluster := cast(object, redis), RedisCluster):
        nodes = cluster.get_primaries()  # type: ignore[no-untyped-call]
        return [cluster.get_redis_connection(node) for node in nodes]
    return [redis]


def keys_like(redis: Redis, pattern: str | None = None) -> Iterator[bytes]:
    """From every primary, in pages. A key may come twice."""
    return chain.from_iterable(server.scan_iter(pattern, count=1000) for server in primaries(redis))


class Script:
    """A Lua script. A Lua error does not undo earlier writes, so each script checks first and writes last."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def __call__(self, redis: Redis, keys: Sequence[str], *args: bytes | str | int | float) -> Any:
        try:
            return redis.evalsha(self._sha, len(keys), *keys, *args)
        except exceptions.NoScriptError:
            return redis.eval(self._source, len(keys), *keys, *args)


class _Client(Sharing, Redis):
    pass


def _client(url: str, verify_tls: bool) -> Redis:
    if not (several := _SEVERAL_HOSTS.fullmatch(url)):
        options = _options(url, verify_tls)
        redis = _Client.from_pool(Pool(**options))
        server = _about(redis)
        if not server.get("cluster_enabled") and "kvrocks_version" not in server:
            return redis
        redis.close()
        if not server.get("cluster_enabled"):
            return Kvrocks.from_pool(Pool(**options))
        return _cluster([(options.pop("host", "localhost"), options.pop("port", 6379))], options)

    scheme, kind, login, hosts, path, query = several.groups(default="")
    extras = dict(parse_qsl(query))
    sentinel_login = {name: extras.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    service, _, database = path.partition("/")
    options = _options(f"{scheme}://{login}/{database}?{urlencode(extras)}", verify_tls)
    addresses = [_address(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")]
    if kind == "cluster":
        return _cluster(addresses, options)
    if not service:
        raise SetupError("REDIS_URL must name the primary, as in redis+sentinel://HOST:PORT,HOST:PORT/NAME.")
    return _behind_sentinel(addresses, unquote(service), options, sentinel_login)


def _options(url: str, verify_tls: bool) -> dict[str, Any]:
    options: dict[str, Any] = {
        "max_connections": MAX_CONNECTIONS,
        "timeout": _POOL_WAIT_SECONDS,
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        **parse_url(url),  # type: ignore[no-untyped-call]
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }
    if not verify_tls and options.get("connection_class") is SSLConnection:
        options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    return options


def _address(host_and_port: str, default_port: int) -> tuple[str, int]:
    parts = _options(f"redis://{host_and_port}", verify_tls=True)
    return parts.get("host", "localhost"), parts.get("port", default_port)


def _about(redis: Redis) -> dict[str, Any]:
    try:
        return redis.info()
    except ResponseError:  # Some hosts forbid INFO.
        return {}


class _SentinelPool(SentinelConnectionPool, Pool):
    """Follows the primary, and waits for a free connection where Sentinel's own pool would fail."""

    def replicas(self) -> list[Redis]:
        options = {name: value for name, value in self.connection_kwargs.items() if name.startswith(_LOGIN)}
        found = self.sentinel_manager.discover_slaves(self.service_name)
        return [
            Redis(host, port, ssl=issubclass(self.connection_class, SSLConnection), **options) for host, port in found
        ]


def _behind_sentinel(
    sentinels: list[tuple[str, int]], service: str, options: dict[str, Any], login: dict[str, str | None]
) -> Redis:
    options["ssl"] = options.pop("connection_class", None) is SSLConnection
    asking = {name: value for name, value in options.items() if name.startswith("ssl")} | login
    asking |= {"socket_timeout": _SENTINEL_TIMEOUT_SECONDS, "socket_connect_timeout": _SENTINEL_TIMEOUT_SECONDS}
    sentinel = Sentinel(sentinels, sentinel_kwargs=asking | {"protocol": 2, "retry": options["retry"]})
    return _Client.from_pool(_SentinelPool(service, sentinel, **options))  # type: ignore[no-untyped-call]


@contextmanager
def _cluster_call(pipelined: Collection[str] = ()) -> Iterator[None]:
    """redis-py reports some outages of a Cluster with errors that are not `RedisError`s. Here they all are."""
    try:
        with one_call(pipelined):
            yield
    except exceptions.RedisClusterException as error:
        if isinstance(error, exceptions.SlotNotCoveredError) or error.__cause__:
            raise exceptions.ConnectionError(str(error)) from error
        raise


class _Cluster(RedisCluster):
    def execute_command(self, *args: Any, **options: Any) -> Any:
        with _cluster_call():
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]

    def pipeline(self, transaction: bool | None = None, shard_hint: None = None) -> Any:
        pipeline = super().pipeline(transaction, shard_hint)  # type: ignore[no-untyped-call]

        def send(commands: list[Command], raise_on_error: bool) -> Any:
            with _cluster_call({args[0] for args, _ in commands}):
                for args, options in commands:
                    pipeline.execute_command(*args, **options)
                return pipeline.execute(raise_on_error)

        return Batch(send)  # type: ignore[abstract]


class _ClusterClient(Sharing, _Cluster):
    pass


def _cluster(nodes: list[tuple[str, int]], options: dict[str, Any]) -> Redis:
    if options.pop("db", 0):
        raise SetupError("A Redis Cluster has only database 0; correct REDIS_URL.")
    cluster = _ClusterClient(
        startup_nodes=[ClusterNode(host, port) for host, port in nodes],  # type: ignore[no-untyped-call]
        connection_pool_class=Pool,
        # With one shard down, the site starts and serves whatever the Cluster still does.
        require_full_coverage=False,
        **options,
    )
    # The store uses only what the two clients have in common.
    return cast(Redis, cluster)
