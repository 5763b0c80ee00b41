"""The queue for a process's connections to one Redis server.

A crowd waits its turn for as long as Redis answers. Once it has let one of them time out, the rest are told at once.
"""

import queue
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from redis import BlockingConnectionPool, exceptions
from redis.connection import AbstractConnection

from daily.storage.failures import Overloaded


@dataclass
class _Call:
    pipelined: Collection[str]
    """The names of its commands, if it is a Cluster's pipeline."""
    asked_at: float = field(default_factory=time.monotonic)
    lost: BaseException | None = None
    """The error with which a connection failed while in use."""


_call: ContextVar[_Call | None] = ContextVar("call", default=None)


@contextmanager
def one_call(pipelined: Collection[str] = ()) -> Iterator[None]:
    """Within this, a silent server is waited for only once, however often the client goes back to it."""
    call = _call.get() or _Call(pipelined)
    call.pipelined = pipelined or call.pipelined
    token = _call.set(call)
    try:
        yield
    finally:
        _call.reset(token)


def _note_failure(error: BaseException) -> None:
    if (call := _call.get()) and isinstance(error, (exceptions.ConnectionError, exceptions.TimeoutError)):
        call.lost = error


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
        if (call := _call.get()) and self.timed_out_at > call.asked_at:
            raise exceptions.TimeoutError("an earlier command has just timed out")
        try:
            super().ensure_connection(connection)
        except exceptions.TimeoutError:
            self.timed_out_at = time.monotonic()
            raise


def _reporting(kind: type[AbstractConnection], pool: Pool) -> Any:
    """That kind of connection (plain, TLS, Unix or Sentinel's), telling the pool whether the server answers."""

    class Reporting(kind):  # type: ignore[valid-type,misc]
        def send_command(self, *args: Any, **options: Any) -> None:
            # Whatever its Retry says, a Cluster's pipeline sends each failed command again, alone. That is right after
            # a redirection. After a lost reply the command may have run, so only the client's own commands may pass.
            if (call := _call.get()) and call.lost and args[0] in call.pipelined:
                raise call.lost
            super().send_command(*args, **options)

        def send_packed_command(self, *args: Any, **options: Any) -> None:
            try:
                super().send_packed_command(*args, **options)
            except exceptions.RedisError as error:
                _note_failure(error)
                raise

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
                _note_failure(error)
                if disconnect_on_error and not isinstance(error, exceptions.ResponseError):
                    self.disconnect()
                raise
            pool.timed_out_at = 0.0
            return reply

    return Reporting
