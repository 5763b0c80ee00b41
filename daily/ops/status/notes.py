"""What the site notes for `daily status`: its size each day, and its last backup. Backups leave both out."""

from datetime import datetime, timedelta
from typing import NamedTuple

from daily.ops.status import servers
from daily.site import Site
from daily.storage.connection import if_there_is_room
from daily.storage.replies import text, text_fields

_SIZES, _BACKUP, _PROBE = "status:sizes", "status:backup", "status:probe"
_DAY = timedelta(days=1)
# Long enough to even out weekdays, caches and compactions.
_WINDOW = timedelta(days=28)


class Growth(NamedTuple):
    bytes_a_day: float
    days: float
    """Over how many it was measured."""


def note_size(site: Site) -> None:
    """The first note of each date stands."""
    if space := servers.space(site.redis):
        now = site.now()
        with if_there_is_room():
            site.redis.hsetnx(_SIZES, str(now.date()), f"{now.isoformat()} {space.used}")
            if old := [str(at.date()) for at in _sizes(site) if abs(now - at) > _WINDOW]:
                site.redis.hdel(_SIZES, *old)


def growth(site: Site, used: int) -> Growth | None:
    """Since the store was smallest, so that packing or a clear-out hides no growth. None until a note is a day old."""
    now, sizes = site.now(), _sizes(site)
    if not (earlier := [at for at in sizes if now - at >= _DAY]):
        return None
    days = (now - (lowest := min(earlier, key=lambda at: (sizes[at], at)))) / _DAY
    return Growth((used - sizes[lowest]) / days, days)


def note_backup(site: Site, file: str) -> None:
    with if_there_is_room():
        site.redis.set(_BACKUP, f"{site.now().isoformat()} {file}")


def last_backup(site: Site) -> tuple[datetime, str] | None:
    at, _, file = (text(site.redis.get(_BACKUP)) or "").partition(" ")
    return (datetime.fromisoformat(at), file) if at else None


def try_a_write(site: Site) -> None:
    site.redis.set(_PROBE, 1, ex=1)


def _sizes(site: Site) -> dict[datetime, int]:
    notes = map(str.split, text_fields(site.redis.hgetall(_SIZES)).values())
    return {datetime.fromisoformat(at): int(used) for at, used in notes}
