"""Cutting a private Redis's append-only file back to its last whole write.

Valkey 9.1's own checker takes its snapshots for damaged text and gives up, and no checker says what a cut loses.
"""

import mmap
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from daily.errors import SetupError
from daily.ops.private_redis.server import Damaged, PrivateServer

_COMMAND = re.compile(rb"\*([1-9]\d{0,9})\r\n")
_WORD = re.compile(rb"\$(\d{1,10})\r\n")
_BOOKKEEPING = (b"SELECT", b"MULTI", b"EXEC")


@dataclass
class Loss:
    copy: Path
    """The files as they were."""
    size: int = 0
    writes: Counter[str] = field(default_factory=Counter)
    """The lost writes that can still be read, counted by the first word of their key."""


def repair(data_dir: Path) -> Loss | None:
    """None if the files load as they are. If a cut does not help either, they are left as they were."""
    server = PrivateServer(data_dir)
    with server.lock:
        if not (damage := _damage(server)):
            return None
        files = server.folder / "appendonlydir"
        copy = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now(UTC):%Y%m%d}-", dir=server.folder))
        try:
            shutil.copytree(files, copy, dirs_exist_ok=True)
        except OSError:
            shutil.rmtree(copy)
            raise SetupError(f"Nothing was changed, as no copy could be kept; make room in {server.folder}.") from None
        loss = Loss(copy)
        for file in sorted(files.glob("*.incr.aof"), key=lambda file: int(file.name.split(".")[-3])):
            if file.stat().st_size:
                _cut(file, damage, loss)
        if _damage(server):
            shutil.copytree(copy, files, dirs_exist_ok=True)
            shutil.rmtree(copy)
            raise SetupError(
                f"This damage cannot be repaired ({damage}), and nothing was changed; "
                "use `daily restore` with a backup and a new --data-dir."
            )
        return loss


def _damage(server: PrivateServer) -> str | None:
    try:
        with server:
            return None
    except Damaged as damaged:
        return damaged.reason


def _cut(file: Path, damage: str, loss: Loss) -> None:
    """A write may build on any before it, so all that follow the damage go too, in later files as well."""
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        keep = 0 if loss.size else _sound_length(data, damage)
        loss.size += len(data) - keep
        for _, _, words in _commands(data, keep):
            if len(words) > 1 and words[0].upper() not in _BOOKKEEPING:
                loss.writes[re.split(rb"[^a-z]", words[1])[0].decode() or "other"] += 1
    os.truncate(file, keep)


def _sound_length(data: mmap.mmap, damage: str) -> int:
    sound, read, in_transaction = 0, 0, False
    for start, end, (name, *_) in _commands(data, 0):
        if start != read or not name.isalpha() or f"unknown command '{name.decode()}'".lower() in damage.lower():
            break
        read = end
        in_transaction = name.upper() == b"MULTI" or (in_transaction and name.upper() != b"EXEC")
        if not in_transaction:
            sound = end
    return sound


def _commands(data: mmap.mmap, position: int) -> Iterator[tuple[int, int, list[bytes]]]:
    """Each well-formed command with its start and end, passing over whatever is not one."""
    while found := _COMMAND.search(data, position):
        position = found.end()
        with suppress(ValueError):
            words, position = _words(data, position, int(found[1]))
            yield found.start(), position, words


def _words(data: mmap.mmap, position: int, count: int) -> tuple[list[bytes], int]:
    words = []
    for _ in range(count):
        if not (length := _WORD.match(data, position)):
            raise ValueError("no length")
        position = length.end() + int(length[1]) + 2
        if data[position - 2 : position] != b"\r\n":
            raise ValueError("a wrong length")
        words.append(data[length.end() : position - 2])
    return words, position
