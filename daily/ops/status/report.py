"""The screen of `daily status`. Each part is a line, and whatever it leaves for the operator to do."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from daily import clock
from daily.deals import calendar
from daily.errors import SetupError
from daily.features.days.service import closing
from daily.features.standings.service.standings import field_of
from daily.jobs import Lane
from daily.jobs.lanes import IDLE
from daily.ops import monitoring
from daily.ops.opening import refuse_unsafe
from daily.ops.status import notes, servers, sizes
from daily.site import Site
from daily.storage import clock as stored_clock
from daily.storage import queue
from daily.storage.connection import RedisError
from daily.storage.failures import NO_ROOM, Failure, explained, failure_of

FEWEST_DAYS = 30
_LEAST_ROOM = 0.1
"""As a share of what is used. Caches and a busy day need some, whatever the growth."""
_BACKUP_AGE = timedelta(days=2)
_SILENCE = timedelta(minutes=5)
_CLOSING = timedelta(hours=1)
_WAIT, _IDLE_WAIT = timedelta(hours=1), timedelta(days=1)


class Line(NamedTuple):
    name: str
    words: str


Part = Iterator[Line | str]
"""A part of the screen: its lines, and a sentence for each thing that needs attention."""


def report(site: Site, data_dir: Path | None) -> tuple[list[Line], list[str]]:
    """The lines, and what needs attention. The folder is that of a private Redis."""
    said = [*_store(site, data_dir), *_room(site, data_dir), *_backup(site, data_dir), *_deals(site), *_work(site)]
    return [one for one in said if isinstance(one, Line)], [one for one in said if isinstance(one, str)]


def _store(site: Site, data_dir: Path | None) -> Part:
    yield Line("Store", servers.kind(site.redis) + (f", private, in {data_dir}" if data_dir else ""))
    words, remedy = servers.durability(site.redis)
    yield Line("Durability", words)
    try:
        refuse_unsafe(site.redis)
        notes.try_a_write(site)
    except SetupError as unsafe:
        yield str(unsafe)
    except RedisError as error:
        if failure_of(error) not in NO_ROOM:
            raise
        replica = ", or if it is a replica, correct REDIS_URL" if failure_of(error) is Failure.READ_ONLY else ""
        yield f"No move can be saved. {explained(error).rstrip('.')}. Make room{replica}."
    else:
        yield from filter(None, [remedy])


def _room(site: Site, data_dir: Path | None) -> Part:
    space, kinds = servers.space(site.redis), sizes.by_kind(site)
    if space is None:
        yield Line("Size", "Unknown: the store does not say")
    elif space.disk is None:
        yield Line("Size", f"{_bytes(space.memory)} of memory")
    else:
        yield Line("Size", f"{_bytes(space.disk)} on disk, besides its newest writes; {_bytes(space.memory)} of memory")
    for kind, size in kinds.most_common():
        yield Line("", f"{size / (kinds.total() or 1):4.0%}  {kind}, about {_bytes(size)}")
    if space is None:
        return
    if data_dir and (free := shutil.disk_usage(data_dir).free) < (space.room or 0):
        space = space._replace(room=free, bound="on its disk")
    growth = notes.growth(site, space.used)
    if growth:
        yield Line("Growth", f"{_bytes(max(0, growth.bytes_a_day))} a day, over the last {_days(growth.days)}")
    else:
        yield Line("Growth", "Unknown until the site has run for a day")
    if space.room is None:
        yield Line("Room", "Unknown: the store names no limit")
        return
    days = space.room / growth.bytes_a_day if growth and growth.bytes_a_day > 0 else None
    left = f"{_bytes(space.room)} left {space.bound}" + ("" if days is None else f", enough for {_days(days)}")
    yield Line("Room", left)
    if space.room < _LEAST_ROOM * space.used or (days is not None and days < FEWEST_DAYS):
        way_out = ", or move to Kvrocks, which keeps games on disk" if space.disk is None else ""
        yield f"The store has {left}. Give it more{way_out}."


def _backup(site: Site, data_dir: Path | None) -> Part:
    last = notes.last_backup(site)
    yield Line("Last backup", f"{_ago(site, last[0])}, to {last[1]}" if last else "None that this store knows of")
    if not last or site.now() - last[0] > _BACKUP_AGE:
        daily = (
            "`daily serve` should make one daily, and logs why not" if data_dir else "daily-backup.timer does so daily"
        )
        yield f"There is no recent backup. Run `daily backup FILE`; {daily}."


def _deals(site: Site) -> Part:
    ready = monitoring.deals_ready(site)
    yield Line("Deals ready", f"The next {_days(len(ready))}, to {ready[-1]}" if ready else "None for the coming dates")
    if not ready:
        yield "The next date has no deal. Run `daily prepare`, and keep `daily worker` running if DAILY_WORKER is off."


def _work(site: Site) -> Part:
    now, readings, unclosed = site.now(), stored_clock.load(site), closing.unclosed(site)
    lanes = {lane: queue.figures(site, lane.label) for lane in Lane}
    counts = {
        "Jobs waiting": sum(figures.waiting for figures in lanes.values()),
        "running": sum(figures.begun for figures in lanes.values()),
        "games to be ranked": len(closing.pending(site, unclosed)),
    }
    yield Line("Work", "; ".join(f"{name}: {count:,}" for name, count in counts.items()))
    if readings and readings.doubted and abs(now - readings.doubted) < 2 * clock.PATIENCE:
        yield f"The site doubts the clock, which says {now:%Y-%m-%d %H:%M} UTC. If that is wrong, correct it now."
        return
    # A job notes the time every few seconds. Without it, nothing below would move either.
    if not readings or abs(now - readings.believed) > _SILENCE:
        last = f"Jobs last ran {_ago(site, readings.believed)}" if readings else "No job has run"
        yield f"{last}. Start `daily serve`; if it is running, read its log and check the clocks."
        return
    for lane, figures in lanes.items():
        waited = timedelta(seconds=figures.oldest_seconds)
        if figures.given_up:
            yield f"A job keeps failing in the {lane.label} lane. The site's log names it."
        # Spare jobs may wait for ever: what they are for shows in the deals ready.
        elif lane is not Lane.SPARE and waited > (_IDLE_WAIT if lane.niceness == IDLE else _WAIT):
            yield f"A job in the {lane.label} lane was asked for {_ago(site, now - waited)}. Add cores, or a worker."
    # A deal that has just been added to the archive is overdue too, but has no players.
    if stuck := [on for on in unclosed if now - calendar.closes_at(on) > _CLOSING and field_of(site, on).players]:
        yield f"{stuck[0]} should have closed {_ago(site, calendar.closes_at(stuck[0]))}. The site's log says why not."


def _bytes(count: float) -> str:
    unit, size = next((pair for pair in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6)) if count >= pair[1]), ("kB", 1e3))
    return f"{count / size:.{int(count < 10 * size)}f} {unit}"


def _days(days: float) -> str:
    return "over ten years" if days > 3653 else _counted(days, "day")


def _ago(site: Site, moment: datetime) -> str:
    minutes = (site.now() - moment) / timedelta(minutes=1)
    if minutes < -1:
        return f"at {moment:%Y-%m-%d %H:%M} UTC, which is in the future"
    size, unit = (1, "minute") if minutes < 120 else (60, "hour") if minutes < 48 * 60 else (24 * 60, "day")
    return f"{_counted(minutes / size, unit)} ago"


def _counted(count: float, unit: str) -> str:
    return f"{int(count):,} {unit}{'' if int(count) == 1 else 's'}"
