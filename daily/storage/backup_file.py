"""The backup file: gzipped lines of JSON, which any Redis or Valkey version can be filled from.

A header, then pieces, then the number of pieces. Bytes are written as the Latin-1 characters of the same number.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from daily.errors import SetupError
from daily.storage.site import FORMAT

_NAME = "Daily Spades backup"
_VERSION = 1
_LONGEST_LINE = 256 * 2**20
KINDS = ("string", "hash", "set", "zset", "list")


class Piece(NamedTuple):
    """A key's content, or part of a large one's."""

    key: bytes
    kind: str
    words: list[bytes]
    """The arguments that write it: a value, members, fields with their values, or scores with their members."""
    expires: int | None = None
    """In milliseconds since 1970."""
    first: bool = True
    """Whether it replaces what earlier pieces said of the key, rather than adding to it."""


def write(path: Path, pieces: Iterable[Piece]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        path = path.resolve()
        if path.exists() and not (path.is_file() and _is_backup(path)):
            raise SetupError(f"{path} exists and is not a backup; choose another name.")
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            draft = Path(folder) / "backup"
            draft.touch(0o600)
            with draft.open("wb") as file:
                with gzip.open(file, "wt", compresslevel=3, encoding="ascii") as lines:
                    lines.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in _rows(pieces))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None


def read(path: Path) -> Iterator[Piece]:
    """Raises `SetupError` on reaching a flaw, which may be at the very end: `check` the file before acting on it."""
    try:
        with gzip.open(path, "rb") as file:
            rows = map(json.loads, iter(lambda: file.readline(_LONGEST_LINE), b""))
            _check_header(path, next(rows, None))
            for count, row in enumerate(rows):
                # Reading to the end is what makes gzip compare its checksum.
                if row == {"pieces": count} and not file.read(1):
                    return
                yield _piece(*row)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, RecursionError):
        pass
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    raise SetupError(f"{path} is damaged, or is not a Daily Spades backup.")


def check(path: Path) -> None:
    for _ in read(path):
        pass


def _rows(pieces: Iterable[Piece]) -> Iterator[object]:
    yield {"file": _NAME, "version": _VERSION, "store_format": FORMAT}
    count = 0
    for key, kind, words, expires, first in pieces:
        yield key.decode("latin-1"), kind, [word.decode("latin-1") for word in words], expires, first
        count += 1
    yield {"pieces": count}


def _is_backup(path: Path) -> bool:
    """An empty file passes, since mktemp makes them."""
    try:
        with gzip.open(path, "rb") as file:
            return not path.stat().st_size or _NAME.encode() in file.read(100)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def _check_header(path: Path, header: Any) -> None:
    if not isinstance(header, dict) or header.get("file") != _NAME:
        raise ValueError
    if header.get("version") > _VERSION or header.get("store_format") > FORMAT:  # type: ignore[operator]
        raise SetupError(f"{path} was written by a newer release; upgrade Daily Spades.")


def _piece(key: str, kind: str, words: list[str], expires: int | None, first: bool) -> Piece:
    if kind not in KINDS or not isinstance(words, list) or not words or not isinstance(expires, int | None):
        raise ValueError
    if (kind == "string" and len(words) > 1) or (kind in ("hash", "zset") and len(words) % 2):
        raise ValueError
    return Piece(str.encode(key, "latin-1"), kind, [str.encode(word, "latin-1") for word in words], expires, first)
