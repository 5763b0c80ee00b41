"""The private Redis's daily backups."""

import logging
import os
import shutil
import time
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Self

from filelock import FileLock

from daily.errors import SetupError
from daily.jobs.forks import fork
from daily.ops.backups import backup_file
from daily.site import Site
from daily.storage.connection import RedisError
from daily.storage.failures import explained

KEPT = 7
_RETRY_SECONDS = 600
_NICENESS = 10

_log = logging.getLogger(__name__)


class DailyBackups:
    """A context manager. Call `attend` every second or so."""

    def __init__(self, site: Site, data_dir: Path) -> None:
        self._site, self._folder = site, data_dir / "backups"
        self._process: BaseProcess | None = None
        self._next_look: dict[Path, float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.terminate()
            self._process.join()

    def attend(self) -> None:
        """Make today's backup if it is missing. A fork does it, since this process must stay free to restart Redis."""
        file, busy = self._folder / f"{self._site.now().date()}.gz", self._process and self._process.is_alive()
        if not busy and time.monotonic() >= self._next_look.get(file, 0):
            self._next_look = {file: time.monotonic() + _RETRY_SECONDS}
            self._process = fork("daily backup", lambda: self._try(file))

    def _try(self, file: Path) -> None:
        os.nice(_NICENESS)
        try:
            if not file.exists():
                back_up(self._site, file)
        except (SetupError, OSError, RedisError) as error:
            reason = explained(error) if isinstance(error, RedisError) else error
            _log.error("Today's backup failed, and will be tried again. %s", reason)


def back_up(site: Site, file: Path) -> None:
    """Write a backup, and only then delete the oldest ones."""
    # Imported here, in the fork: it brings NumPy, which the supervisor should not carry.
    from daily.ops.backups import copying

    folder = file.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder.parent / "backups.lock"):
        for draft in folder.glob(f"{backup_file.DRAFT}*"):
            shutil.rmtree(draft)
        copying.back_up(site, file)
        # Backups that a wrong clock dated in the future are deleted first.
        dated = folder.glob("????-??-??.gz".replace("?", "[0-9]"))
        for old in sorted(dated, key=lambda each: (each <= file, each))[:-KEPT]:
            old.unlink()
