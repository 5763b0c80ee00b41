"""Processes that share this one's memory, and do not outlive it; and stopping in order."""

import ctypes
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP

_PR_SET_PDEATHSIG, _PR_SET_NAME = 1, 15


def fork(name: str, work: Callable[[], object]) -> BaseProcess:
    """``name``, of at most 15 letters, is what top shows."""
    parent = os.getpid()

    def begin() -> None:
        # Ctrl-C is for the parent, which stops its children in order.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
        end_with_parent()
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(_PR_SET_NAME, name.encode())
        if os.getppid() == parent:
            work()

    process = multiprocessing.get_context("fork").Process(target=begin, name=name)
    # Block signals during the fork, or a child that is stopped at once would run its parent's handler.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
    return process


@contextmanager
def stopping(process: BaseProcess) -> Iterator[BaseProcess]:
    try:
        yield process
    finally:
        process.terminate()
        process.join()


def stop_on_signals() -> None:
    """Make the first request to stop, by whichever signal, a `KeyboardInterrupt`."""
    for stop in STOPS:
        signal.signal(stop, _stop)


def _stop(*_: object) -> None:
    # make and the terminal both pass Ctrl-C on; a second one must not cut the shutdown short.
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def end_with_parent() -> None:
    """Have this process stopped when its parent dies. Otherwise kill -9 would leave gunicorn holding the port."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
