"""Copying every key out of a live store, and into an empty one.

Keys are read at different moments, so the standings of a date that is still being played would not add up. They are
only an index: its games are read last, and a restore leaves them all pending, for the standings to be made afresh.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import click

from daily.errors import SetupError
from daily.features.accounts.service import data, merging
from daily.features.days.service import closing
from daily.features.standings.service import rebuilding
from daily.ops.backups import backup_file
from daily.ops.backups.backup_file import KINDS, Piece
from daily.ops.status import notes
from daily.site import Site
from daily.storage import keys as site_keys
from daily.storage import site as site_store
from daily.storage.connection import Redis, keys_like

_PAGE = 1000
_WRITES = {"string": "SET", "hash": "HSET", "set": "SADD", "zset": "ZADD", "list": "RPUSH"}
_NOT_COPIED = tuple(prefix.encode() for prefix in (*site_keys.FLEETING, site_keys.FORMAT))

_Item = TypeVar("_Item")


def back_up(site: Site, file: Path) -> None:
    backup_file.write(file, copy_out(site))
    notes.note_backup(site, click.format_filename(file.resolve()))


def copy_out(site: Site) -> Iterator[Piece]:
    """Everything that was acknowledged before the call, and some of what came during it."""
    with merging.paused(site) as renew:
        for piece in _every_piece(site):
            renew()
            yield piece


def _every_piece(site: Site) -> Iterator[Piece]:
    redis, before = site.redis, closing.unclosed(site)
    left_out = {key.encode() for key in (*closing.changing_keys(before).games, *rebuilding.rebuilt_keys(before))}
    yield from _read(
        redis, (key for key in keys_like(redis) if key not in left_out and not key.startswith(_NOT_COPIED))
    )
    # A date that closed meanwhile is closed again after a restore.
    unclosed = sorted({*before, *closing.unclosed(site)})
    last = closing.changing_keys(unclosed)
    yield from _read(redis, (key.encode() for key in last.games))
    yield from (Piece(last.unclosed.encode(), "set", [on.isoformat().encode()], first=False) for on in unclosed)
    # A deal that was stored meanwhile may have been missed, although a game of it was not.
    yield from _read(redis, keys_like(redis, last.deals))
    yield from _read(redis, [data.DELETIONS_KEY.encode()])


def copy_in(redis: Redis, pieces: Iterable[Piece]) -> None:
    """Fill an empty store. Until it is done, the store is marked so that no site starts on it."""
    if site_store.is_half_restored(redis):
        _erase(redis)
    elif next(keys_like(redis), None) is not None:
        raise SetupError("The store is not empty; restore into a new data folder or an empty Redis database.")
    with site_store.restoring(redis):
        for batch in _batches(pieces, 200):
            # Outside a Cluster this is a transaction, so Kvrocks waits for its disk once and not for every key.
            pipeline = redis.pipeline()
            for key, kind, words, expires, first in batch:
                if first:
                    pipeline.delete(key)
                pipeline.execute_command(_WRITES[kind], key, *words)  # type: ignore[no-untyped-call]
                if expires is not None:
                    pipeline.pexpireat(key, expires)
            pipeline.execute()
        for on in closing.unclosed(site := Site.bare(redis)):
            rebuilding.start_over(site, on)


def _read(redis: Redis, keys: Iterable[bytes]) -> Iterator[Piece]:
    """A small key is read in one command, and so at one moment. A large one is paged, so that Redis never waits.

    Large ones come last. Kvrocks remembers only its latest cursors, so their pages would make the keys start over.
    """
    large: dict[bytes, str] = {}
    for piece, page in _first_pages(redis, keys):
        if _words(piece.kind, page)[0]:
            large[piece.key] = piece.kind
        else:
            yield from _pieces(redis, piece, page)
    for key, kind in sorted(large.items()):
        fields = redis.hlen(key) if kind == "hash" else None
        yield from _paged(redis, key)
        # The pages may hold half of a write: that a league's day is written, say, but not the day.
        if fields is not None and redis.hlen(key) != fields:
            yield from _paged(redis, key)


def _paged(redis: Redis, key: bytes) -> Iterator[Piece]:
    for piece, page in _first_pages(redis, [key]):
        yield from _pieces(redis, piece, page)


def _first_pages(redis: Redis, keys: Iterable[bytes]) -> Iterator[tuple[Piece, Any]]:
    for batch in _batches(keys, 200):
        pipeline = redis.pipeline(transaction=False)
        for key in batch:
            pipeline.type(key)
        kinds = {key: kind.decode() for key, kind in zip(batch, pipeline.execute(), strict=True) if kind != b"none"}
        for key, kind in kinds.items():
            _ask(pipeline, key, kind, 0)
            pipeline.pexpiretime(key)  # type: ignore[arg-type]
        answers = iter(pipeline.execute())
        for (key, kind), page, expires in zip(kinds.items(), answers, answers, strict=True):
            if expires != -2:  # Which means that it has just expired.
                yield Piece(key, kind, [], None if expires < 0 else expires), page


def _pieces(redis: Redis, piece: Piece, page: Any) -> Iterator[Piece]:
    while True:
        cursor, words = _words(piece.kind, page)
        if words:
            yield piece._replace(words=words)
            piece = piece._replace(first=False)
        if not cursor:
            return
        page = _ask(redis, piece.key, piece.kind, cursor)


def _ask(redis: Redis, key: bytes, kind: str, cursor: int) -> Any:
    if kind not in KINDS:
        raise SetupError(f"The key {key!r:.80} is a {kind}, which Daily Spades never writes; give it its own database.")
    if kind == "string":
        return redis.get(key)
    if kind == "list":
        return redis.lrange(key, 0, -1)
    if kind == "zset":
        return redis.zscan(key, cursor, count=_PAGE)
    return (redis.hscan if kind == "hash" else redis.sscan)(key, cursor, count=_PAGE)


def _words(kind: str, page: Any) -> tuple[int, list[bytes]]:
    if kind == "string":
        return 0, [] if page is None else [page]
    if kind == "list":
        return 0, page
    cursor, found = page
    if kind == "zset":
        return cursor, [word for member, score in found for word in (repr(score).encode(), member)]
    return cursor, list(chain.from_iterable(found.items()) if kind == "hash" else found)


def _erase(redis: Redis) -> None:
    for batch in _batches((key for key in keys_like(redis) if key != site_keys.FORMAT.encode()), _PAGE):
        pipeline = redis.pipeline()
        for key in batch:
            pipeline.unlink(key)
        pipeline.execute()


def _batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, size)), [])
