"""Child processes that do not outlive the command."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

_PR_SET_PDEATHSIG = 1
_PATIENCE_SECONDS = 15
_STOPS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


@contextmanager
def child(
    module: str,
    *arguments: str,
    environment: Mapping[str, str],
    pass_fds: Sequence[int] = (),
    stdout: int | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a Python module, and stop it on the way out. -P keeps the current folder off its import path."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        pass_fds=pass_fds,
        # Ctrl-C reaches only this process, which then stops its children in order.
        process_group=0,
        preexec_fn=_end_with_parent,
    )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def stop_on_signals() -> None:
    """Make the first request to stop, by whichever signal, a `KeyboardInterrupt`."""
    for stop in _STOPS:
        signal.signal(stop, _stop)


def _stop(*_: object) -> None:
    # make and the terminal both pass Ctrl-C on; a second one must not cut the shutdown short.
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def _end_with_parent() -> None:
    # Otherwise kill -9 of the command would leave gunicorn holding the port.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
