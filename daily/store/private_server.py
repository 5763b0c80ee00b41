"""The private, durable Redis of a data folder.

Every command that uses the folder shares one server. The first starts it and the last one out stops it.
"""

from __future__ import annotations

import fcntl
import hashlib
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from daily.errors import SetupError
from daily.store.connection import is_up
from daily.store.server_program import find_server

_LONGEST_SOCKET_PATH = 100
_PATIENCE_SECONDS = 120


class PrivateServer:
    """A context manager; within it, `url` answers."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir.resolve() / "redis"
        self._socket = self.folder / "socket"
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH:
            digest = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
            self._socket = Path("/tmp") / f"daily-spades-{digest}" / "socket"
        self.url = f"unix://{quote(str(self._socket))}"
        self._client = Redis(unix_socket_path=str(self._socket), socket_timeout=5, retry=Retry(NoBackoff(), 0))
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> PrivateServer:
        try:
            for folder in (self.folder, self._socket.parent):
                _make_private(folder)
            self._users = (self.folder / "users.lock").open("w")
        except OSError as error:
            raise SetupError(f"The data folder {self.folder.parent} cannot be used: {error.strerror}.") from None
        fcntl.flock(self._users, fcntl.LOCK_SH)
        try:
            self.keep_running()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        with self._in_turn(), self._users:
            if _try_lock(self._users):
                self._stop()

    def keep_running(self) -> None:
        """Start the server unless it is running, and wait until it has loaded its data."""
        with self._in_turn():
            if self._is_running() and is_up(self._client):
                return
            if not self._is_running():
                self._start()
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while not is_up(self._client):
                if not self._is_running() or time.monotonic() > deadline:
                    raise SetupError(f"The private Redis did not start; its log is {self.folder / 'log'}.")
                time.sleep(0.02)

    def _start(self) -> None:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
            "pidfile": str(self.folder / "pid"),
        }
        command = [str(find_server()), *(word for name, value in options.items() for word in (f"--{name}", value))]
        with (self.folder / "running.lock").open("w") as running, (self.folder / "log").open("a") as log:
            # The server inherits this lock, which therefore tells exactly whether it lives, even after kill -9.
            fcntl.flock(running, fcntl.LOCK_EX)
            # A session of its own keeps Ctrl-C from it until the site has finished its last requests.
            self._process = subprocess.Popen(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[running.fileno()],
                start_new_session=True,
            )

    def _stop(self) -> None:
        with suppress(RedisError):
            self._client.shutdown()
        deadline = time.monotonic() + 10
        while self._is_running() and time.monotonic() < deadline:
            time.sleep(0.02)
        if self._process:
            self._process.terminate()
            self._process.wait()
        self._client.close()
        if self._socket.parent != self.folder:
            with suppress(OSError):
                self._socket.parent.rmdir()

    def _is_running(self) -> bool:
        with (self.folder / "running.lock").open("w") as running:
            return not _try_lock(running)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        with (self.folder / "turn.lock").open("w") as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            yield


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise SetupError(f"{folder} belongs to another user; run the command as that user.")
    folder.chmod(0o700)
