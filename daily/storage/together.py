"""Letting independent pieces of work share their round trips to Redis.

Each piece is ordinary code, run in a greenlet until it needs an answer. Once all are waiting, their commands go in one
pipeline. So a page takes as many round trips as its longest chain of reads, however many features it draws on.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from itertools import islice
from operator import call
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, cast

from greenlet import getcurrent, greenlet
from redis import Redis, RedisCluster
from redis.commands import CoreCommands

_BATCH = 500

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")
_Value = TypeVar("_Value", covariant=True)
Command = tuple[tuple[Any, ...], dict[str, Any]]


class Connected(Protocol):
    """The site, as far as storage knows it."""

    @property
    def redis(self) -> Redis: ...


class Later(Generic[_Value]):
    """What a piece of work gives. It is there once its `together` block has ended."""

    def __init__(self, piece: "_Piece") -> None:
        self._piece = piece

    @property
    def value(self) -> _Value:
        return cast(_Value, self._piece.value)


class Together:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._pieces: list[_Piece] = []

    def __call__(
        self, work: Callable[_Arguments, _Item], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Later[_Item]:
        self._pieces.append(piece := _Piece(self._redis))
        piece.switch(work, args, kwargs)
        return Later(piece)

    def finish(self) -> None:
        while waiting := [piece for piece in self._pieces if not piece.dead]:
            pipeline = self._redis.pipeline(transaction=False)
            try:
                for piece in waiting:
                    for args, options in piece.commands:
                        pipeline.execute_command(*args, **options)  # type: ignore[no-untyped-call]
                replies = iter(pipeline.execute(raise_on_error=False))
            except Exception as error:
                replies = iter([error] * sum(len(piece.commands) for piece in waiting))
            for piece in waiting:
                piece.switch(list(islice(replies, len(piece.commands))))
        for piece in self._pieces:
            if piece.failure:
                raise piece.failure


@contextmanager
def together(site: Connected) -> Iterator[Together]:
    """Gives a function that starts a piece of work. All run to their end; then the first that failed is raised.

    No piece may rely on what another writes, or use a command that blocks.
    """
    start = Together(site.redis)
    try:
        yield start
    finally:
        start.finish()


def each(site: Connected, work: Callable[[_Item], _Value], items: Iterable[_Item]) -> list[_Value]:
    """`together` for the same work on many items, in batches that keep nobody else waiting long."""
    values: list[_Value] = []
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        with together(site) as start:
            begun = [start(work, item) for item in batch]
        values += (later.value for later in begun)
    return values


def at_once(site: Connected, *works: Callable[[], _Value]) -> list[_Value]:
    """`each` for different pieces of work. One server gets their first commands in this order."""
    return each(site, call, works)


class Sharing:
    """For a client: inside `together`, its commands and pipelines wait for the others'."""

    def execute_command(self, *args: Any, **options: Any) -> Any:
        if isinstance(piece := getcurrent(), _Piece) and piece.redis is cast(object, self):
            return piece.ask([(args, options)])[0]
        return super().execute_command(*args, **options)  # type: ignore[misc]

    def pipeline(self, *args: Any, **options: Any) -> Any:
        if isinstance(piece := getcurrent(), _Piece) and piece.redis is cast(object, self):
            # A Cluster's pipeline is no transaction unless asked, and its client makes one for EXISTS and DEL.
            if options.get("transaction", not isinstance(self, RedisCluster)):
                raise ValueError("a transaction cannot share a round trip")
            return Batch(piece.ask)  # type: ignore[abstract]
        return super().pipeline(*args, **options)  # type: ignore[misc]


class _Piece(greenlet):
    value: object
    failure: Exception | None = None

    def __init__(self, redis: Redis) -> None:
        super().__init__()
        self.redis = redis
        self.commands: list[Command] = []
        self.gr_context = copy_context()

    def run(self, work: Callable[..., object], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        try:
            self.value = work(*args, **kwargs)
        except Exception as error:
            self.failure = error

    def ask(self, commands: list[Command], raise_on_error: bool = True) -> list[Any]:
        self.commands = commands
        replies: list[Any] = cast(greenlet, self.parent).switch() if commands else []
        for reply in replies:
            if raise_on_error and isinstance(reply, Exception):
                raise reply
        return replies


class Batch(CoreCommands):
    """A pipeline that only gathers its commands, and leaves the sending to a function."""

    def __init__(self, send: Callable[[list[Command], bool], list[Any]]) -> None:
        self._send = send
        self._commands: list[Command] = []

    def execute_command(self, *args: Any, **options: Any) -> Any:
        self._commands.append((args, options))
        return self

    def execute(self, raise_on_error: bool = True) -> list[Any]:
        commands, self._commands = self._commands, []
        return self._send(commands, raise_on_error)
