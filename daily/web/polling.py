"""A ``select.poll`` for gevent workers that answers "is anything ready now?" without a trip through the event loop.

redis-py asks that of its socket before every command, and gevent's own poll makes it cost as much as the command.
"""

import select
from typing import Any

from gevent import monkey
from gevent.select import poll as cooperative_poll

_plain_poll = monkey.get_original("select", "poll")


class Poll:
    def __init__(self) -> None:
        self._watched: dict[Any, int] = {}

    def register(self, file: Any, events: int = select.POLLIN | select.POLLOUT) -> None:
        self._watched[file] = events

    modify = register

    def unregister(self, file: Any) -> None:
        del self._watched[file]

    def poll(self, timeout: float | None = None) -> list[tuple[int, int]]:
        poller = _plain_poll() if timeout == 0 else cooperative_poll()
        for file, events in self._watched.items():
            poller.register(file, events)
        return list(poller.poll(timeout))


def install() -> None:
    select.poll = Poll  # type: ignore[assignment,misc]
