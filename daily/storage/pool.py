"""The queue for a process's connections to one Redis server.

A crowd waits its turn for as long as Redis answers. Once it has let one of them time out, the rest are told at once.
"""

import queue
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from redis import BlockingConnectionPool, exceptions
from redis.connection import AbstractConnection

from daily.storage.failures import Overloaded

_asked_at = ContextVar("asked_at", default=0.0)


@contextmanager
def one_call() -> Iterator[None]:
    """Within this, a silent server is waited for only once, however often the client goes back to it."""
    token = _asked_at.set(_asked_at.get() or time.monotonic())
    try:
        yield
    finally:
        _asked_at.reset(token)


class Pool(BlockingConnectionPool):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)  # type: ignore[no-untyped-call]
        self.timed_out_at = 0.0
        """Zero if the server has answered since."""
        self.connection_class = _reporting(self.connection_class, self)

    def get_connection(self, *args: Any, **options: Any) -> Any:
        try:
            with one_call():
                return super().get_connection(*args, **options)  # type: ignore[no-untyped-call]
        except exceptions.ConnectionError as error:
            if isinstance(error.__context__, queue.Empty):
                raise Overloaded(f"a request queued for {self.timeout:g} s, though Redis answers") from None
            raise

    def ensure_connection(self, connection: Any) -> None:
        if self.timed_out_at > _asked_at.get() > 0:
            raise exceptions.TimeoutError("an earlier command has just timed out")
        try:
            super().ensure_connection(connection)
        except exceptions.TimeoutError:
            self.timed_out_at = time.monotonic()
            raise


def _reporting(kind: type[AbstractConnection], pool: Pool) -> Any:
    """That kind of connection (plain, TLS, Unix or Sentinel's), telling the pool whether the server answers."""

    class Reporting(kind):  # type: ignore[valid-type,misc]
        def read_response(self, *args: Any, disconnect_on_error: bool = True, **options: Any) -> Any:
            try:
                try:
                    reply = super().read_response(*args, disconnect_on_error=False, **options)
                except exceptions.TimeoutError:
                    # A busy process may see its timer before the reply that came in good time.
                    if not self.can_read():
                        pool.timed_out_at = time.monotonic()
                        raise
                    reply = super().read_response(*args, disconnect_on_error=False, **options)
            except BaseException as error:
                if disconnect_on_error and not isinstance(error, exceptions.ResponseError):
                    self.disconnect()
                raise
            pool.timed_out_at = 0.0
            return reply

    return Reporting
