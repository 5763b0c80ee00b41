"""Declaring a job, asking for it, and waiting for its answer."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from types import GenericAlias
from typing import Any, Generic, TypeVarTuple, get_type_hints

import msgspec

from daily.jobs.lanes import Lane
from daily.site import Site
from daily.storage import queue
from daily.storage.connection import RedisError, if_there_is_room
from daily.storage.queue import Asked

Arguments = TypeVarTuple("Arguments")

USUAL_RANK = 10
_FIRST_LOOK_SECONDS = 0.02
_PAUSES = (0.7, 0.8, 1.7)
"""Few, since each look is a round trip. The first allows for a foreman's tick, in which it starts a runner."""
_LEAST_REST_SECONDS = 60
_LONGEST_REST = timedelta(days=30)


class Hopeless(Exception):
    """Raised by a job for which another try would do no good. The message is logged."""


class GivenUp(Exception):
    """The job whose answer was wanted keeps failing."""


@dataclass(frozen=True, eq=False)
class Job(Generic[*Arguments]):
    """A function of the site and of annotated arguments that JSON can carry. It must be safe to run twice."""

    name: str
    lane: Lane
    work: Callable[[Site, *Arguments], bytes | None]
    every: timedelta | None
    keep: timedelta | None
    most_kept: int | None

    def __call__(self, site: Site, *arguments: *Arguments) -> bytes | None:
        """Do it here and now."""
        return self.work(site, *arguments)

    def ask(self, site: Site, *arguments: *Arguments, rank: int = USUAL_RANK) -> bool:
        """Have it done, unless it is waiting or running already. False if there is no room, or it has been given up."""
        return self._ask(site, self._text(arguments), rank) is Asked.QUEUED

    def withdraw(self, site: Site, asked: Iterable[tuple[*Arguments]]) -> None:
        """Take those that are still waiting out of the queue."""
        queue.withdraw(site, self.lane.label, list(map(self._text, asked)))

    def answer(self, site: Site, *arguments: *Arguments, patience: float, rank: int = USUAL_RANK) -> bytes | None:
        """What the job returns, asked for if need be. None if that takes longer than ``patience`` seconds."""
        text = self._text(arguments)
        if (answer := queue.answer(site, text)) is not None:
            return answer
        asked = None
        with if_there_is_room():
            asked = self._ask(site, text, rank)
        if asked is None:
            # Redis is too full to queue the job. Do it in this web process, so that pages can still be read.
            return self.work(site, *arguments)
        if asked is Asked.GIVEN_UP:
            raise GivenUp(self.name)
        began = time.monotonic()
        while answer is None and asked is Asked.QUEUED and (waited := time.monotonic() - began) < patience:
            # Poll, since a blocking read would hold a connection. Each pause adds at most a fifth to the wait.
            pause(site, min(max(_FIRST_LOOK_SECONDS, waited / 5), patience - waited))
            if (answer := queue.answer(site, text)) is None and self.most_kept:
                asked = self._ask(site, text, rank)  # Newer answers may have displaced it already.
        return answer

    def wait(self, site: Site, *arguments: *Arguments, until: Callable[[], bool]) -> bool:
        """For work that is stored as owed: have it done now. False if that takes over a few seconds, or Redis fails."""
        with suppress(RedisError):
            self.ask(site, *arguments, rank=0)
            for seconds in _PAUSES:
                pause(site, seconds)
                if until():
                    return True
        return False

    def run(self, site: Site, text: bytes) -> None:
        # The answer may exist already, if the job was asked for again just as it ended.
        if self.keep and queue.answer(site, text) is not None:
            return
        answer = self.work(site, *self._decoder.decode(text.partition(b" ")[2]))
        if self.keep and answer is not None:
            queue.save_answer(site, text, answer, self.keep)
            if self.most_kept:
                queue.keep_only_latest(site, self.name, text, self.most_kept, self.keep)

    def _ask(self, site: Site, text: bytes, rank: int) -> Asked:
        return queue.ask(site, self.lane.label, text, rank, self.lane.limit)

    def _text(self, arguments: tuple[*Arguments]) -> bytes:
        return self.name.encode() + b" " + msgspec.json.encode(arguments, order="deterministic")

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        _site, *kinds = (kind for name, kind in get_type_hints(self.work).items() if name != "return")
        return msgspec.json.Decoder(GenericAlias(tuple, tuple(kinds)))


AnyJob = Job[*tuple[Any, ...]]


def job(
    name: str,
    lane: Lane,
    *,
    every: timedelta | None = None,
    keep: timedelta | None = None,
    most_kept: int | None = None,
) -> Callable[[Callable[[Site, *Arguments], bytes | None]], Job[*Arguments]]:
    """Make a function a `Job`, which is found wherever it stands in a feature's services or jobs.

    Each machine asks for it ``every`` so often. What it returns is its `Job.answer` for as long as ``keep``.
    Large answers need a ``most_kept``, past which the oldest goes.
    """
    return lambda work: Job(name, lane, work, every, keep, most_kept)


def now_and_then(site: Site, name: str, look: Callable[[], object], share: float = 1) -> None:
    """Run ``look``, a search whose cost grows with the site, only so often that it takes ``share``% of a core."""
    if queue.answer(site, name.encode()) is None:
        began = time.process_time()
        look()
        if (seconds := int(100 * (time.process_time() - began) / share)) >= _LEAST_REST_SECONDS:
            queue.save_answer(site, name.encode(), b"", min(timedelta(seconds=seconds), _LONGEST_REST))


def name_of(text: bytes) -> str:
    """The job's name alone, for the log. Its arguments may be cards that are still secret."""
    return text.partition(b" ")[0].decode()


def pause(site: Site, seconds: float) -> None:
    """Sleep while a request waits for a job. Tests with no worker process replace this, to do the jobs."""
    time.sleep(seconds)
