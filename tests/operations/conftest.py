"""Timing the site's own deadlines on a machine that may be too busy to run the test."""

import threading
import time

import pytest

_TICK, _LATE = 0.01, 0.05


@pytest.fixture
def stopwatch():
    """A clock that keeps real time, but stands still while a sleeping thread is left waiting for a core."""
    stopped, last = threading.Event(), (time.monotonic(), 0.0)

    def now(at=None):
        ticked, seconds = last
        return seconds + min((at or time.monotonic()) - ticked, _LATE)

    def tick():
        nonlocal last
        while not stopped.wait(_TICK):
            last = (at := time.monotonic(), now(at))

    ticker = threading.Thread(target=tick)
    ticker.start()
    yield now
    stopped.set()
    ticker.join()
