"""Running ``daily worker --once`` whenever there is work, so that no idle process holds the compiled bots."""

import logging
import subprocess
import time
from collections.abc import Mapping
from contextlib import ExitStack

from daily.cli._children import child
from daily.features.days.service import agenda
from daily.site import Site
from daily.storage.connection import RedisError
from daily.storage.failures import explained

_PAUSE_SECONDS = 60
_RETRY_SECONDS = 5

_log = logging.getLogger(__name__)


class Worker(ExitStack):
    """A context manager. Call `attend` every second or so."""

    def __init__(self, site: Site, environment: Mapping[str, str]) -> None:
        super().__init__()
        self._site, self._environment = site, environment
        self._process: subprocess.Popen[bytes] | None = None
        self._next_look = 0.0

    def attend(self) -> None:
        if self._process is None:
            if time.monotonic() >= self._next_look:
                self._look_for_work()
        elif (status := self._process.poll()) is not None:
            self.close()
            self._process = None
            # One that was killed would likely have gone on; one that failed would likely fail again.
            self._next_look = time.monotonic() + (_RETRY_SECONDS if status < 0 else _PAUSE_SECONDS)

    def _look_for_work(self) -> None:
        self._next_look = time.monotonic() + _PAUSE_SECONDS
        try:
            if agenda.chores(self._site):
                self._process = self.enter_context(child("daily", "worker", "--once", environment=self._environment))
        except RedisError as error:
            _log.warning("The worker waits. %s", explained(error))
