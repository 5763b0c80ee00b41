"""The private, durable Redis of a data folder.

Every command that uses the folder shares one server. The first starts it and the last one out stops it.
"""

from __future__ import annotations

import fcntl
import hashlib
import logging
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from filelock import FileLock
from redis import BusyLoadingError, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from daily.errors import SetupError
from daily.ops.private_redis.program import find_server
from daily.storage.connection import TIMEOUT_SECONDS
from daily.storage.failures import explained

_LONGEST_SOCKET_PATH = 100
_PATIENCE_SECONDS = 120
_STOP_SECONDS = 5
_RESTART_SECONDS = 2
_REMINDER_SECONDS = 60
_LEAST_ROOM_BYTES = 256 * 1024

_DURABLE = {"appendfsync": "always", "min-replicas-to-write": "0"}
# Under `always`, Redis exits at the first write that fails, be it only a key's expiry. Like this it stays up to be
# read, and acknowledges no write, for want of a replica.
_READ_ONLY = {"appendfsync": "everysec", "min-replicas-to-write": "1"}

_COMPLAINT = re.compile(r"^\d+:\w \d.*? # (?!WARNING)(.+)", re.MULTILINE)
# Cut from Redis's log lines: advice to run a program that may be missing, and arguments that may be secret.
_NOT_PASSED_ON = re.compile(r": make a backup|, with args beginning")
_DAMAGE = re.compile(r"reading the append only file|AOF manifest|RDB|AOF file .* doesn't exist|append log file")

_log = logging.getLogger(__name__)


class Damaged(SetupError):
    """The server cannot load its files."""

    def __init__(self, data_dir: Path, reason: str) -> None:
        super().__init__(f"The saved games are damaged ({reason}); run `daily repair --data-dir {data_dir}`.")
        self.reason = reason


class PrivateServer:
    """A context manager; within it, `url` answers."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir.resolve() / "redis"
        self._socket = self.folder / "socket"
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH:
            digest = hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
            self._socket = Path("/tmp") / f"daily-spades-{digest}" / "socket"
        self.url = f"unix://{quote(str(self._socket))}"
        self.lock = FileLock(self.folder / "turn.lock")
        """Whoever holds this knows that no other command starts or stops the server."""
        self._client = Redis(
            unix_socket_path=str(self._socket),
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._log_from = 0
        self._next_restart = 0.0
        self._reported: dict[str, float] = {}

    def __enter__(self) -> PrivateServer:
        try:
            for folder in (self.folder, self._socket.parent):
                _make_private(folder)
            # filelock has no shared lock, and none that a child inherits, so two of the three locks are plain flocks.
            self._users = (self.folder / "users.lock").open("w")
        except OSError as error:
            raise SetupError(f"The data folder {self.folder.parent} cannot be used: {error.strerror}.") from None
        fcntl.flock(self._users, fcntl.LOCK_SH)
        try:
            with self.lock:
                if not self._is_running():
                    self._start()
                self._wait_until_loaded()
            self.keep_running()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        with self.lock, self._users:
            if _try_lock(self._users):
                self._stop()

    def keep_running(self) -> None:
        """Call this every second or so. It restarts a server that has died, logs what is wrong, and never fails."""
        try:
            self._restart_if_dead()
            full = self._disk_is_full()
            wanted = _READ_ONLY if full else _DURABLE
            if self._client.config_get(*wanted) != wanted:
                self._client.config_set(*(word for setting in wanted.items() for word in setting))
        except RedisError as error:
            self._report(f"The private {explained(error)}")
        except (SetupError, OSError) as error:
            self._report(str(error))
        else:
            if full:
                self._report(f"The disk of {self.folder} is full. Redis refuses writes until there is room.")
            elif self._reported and time.monotonic() >= self._next_restart:
                self._reported.clear()
                _log.warning("The private Redis works again.")

    def _restart_if_dead(self) -> None:
        with self.lock:
            if self._is_running():
                return
            self._report(f"The private Redis has stopped ({self._why_stopped()}); it will be started again.")
            if time.monotonic() >= self._next_restart:
                self._next_restart = time.monotonic() + _RESTART_SECONDS
                self._start()
                self._wait_until_loaded()

    def _report(self, trouble: str) -> None:
        if time.monotonic() >= self._reported.get(trouble, 0):
            self._reported[trouble] = time.monotonic() + _REMINDER_SECONDS
            _log.error("%s", trouble)

    def _start(self) -> None:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            **(_READ_ONLY if self._disk_is_full() else _DURABLE),
            "save": "",
            "maxmemory-policy": "noeviction",
            "pidfile": str(self.folder / "pid"),
        }
        command = [str(find_server()), *(word for name, value in options.items() for word in (f"--{name}", value))]
        with (self.folder / "running.lock").open("w") as running, (self.folder / "log").open("ab") as log:
            self._log_from = log.tell()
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

    def _wait_until_loaded(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._is_running():
            try:
                self._client.ping()
                return
            except BusyLoadingError:
                deadline = time.monotonic() + _PATIENCE_SECONDS
            except RedisError as error:
                if time.monotonic() > deadline:
                    raise SetupError(f"The private {explained(error)}") from None
            time.sleep(0.02)
        if _DAMAGE.search(reason := self._why_stopped()):
            raise Damaged(self.folder.parent, reason)
        raise SetupError(f"The private Redis did not start ({reason}); its log is {self.folder / 'log'}.")

    def _why_stopped(self) -> str:
        """Why the server is no longer running."""
        status = self._process.wait() if self._process else 0
        if self._disk_is_full():
            return "its disk is full"
        if status < 0:
            return signal.strsignal(-status) or f"signal {-status}"
        with (self.folder / "log").open("rb") as log:
            log.seek(max(self._log_from, log.seek(0, os.SEEK_END) - 4096))
            complaints = _COMPLAINT.findall(log.read().decode(errors="replace"))
        return "; ".join(_NOT_PASSED_ON.split(line)[0] for line in complaints[-2:]) or "it gave no reason"

    def _disk_is_full(self) -> bool:
        disk = shutil.disk_usage(self.folder)
        return disk.free < _LEAST_ROOM_BYTES < disk.total

    def _stop(self) -> None:
        with suppress(RedisError):
            self._client.shutdown()
        deadline = time.monotonic() + _STOP_SECONDS
        while self._is_running() and time.monotonic() < deadline:
            time.sleep(0.02)
        if self._process:
            # It may have stalled, and whatever it acknowledged is on disk.
            self._process.kill()
            self._process.wait()
        self._client.close()
        if self._socket.parent != self.folder:
            with suppress(OSError):
                self._socket.parent.rmdir()

    def _is_running(self) -> bool:
        with (self.folder / "running.lock").open("w") as running:
            return not _try_lock(running)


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
