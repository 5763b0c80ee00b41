"""Each date's deal, written once."""

from collections.abc import Iterable, Sequence
from datetime import date

import msgspec

from daily.deals.day import Day
from daily.features.days.store.solutions import day_key
from daily.site import Site
from daily.spades import Card, Seat
from daily.storage.replies import parsed, texts
from daily.table.codec import pack_deal, unpack_deal

UNCLOSED = "days:unclosed"
EVERY_DAY = "day:{*}"


class _Written(msgspec.Struct, kw_only=True):
    hands: bytes | list[list[str]]
    """Packed. Formats 1 and 2 have each card's code."""
    dealer: Seat
    bags: tuple[int, ...]
    salt: str
    bot_version: int
    kind: str | None
    difficulty: str | None = None


def load(site: Site, on: date) -> Day | None:
    written = parsed(site.redis.get(day_key(on)), _Written)
    return _read(on, written) if written else None


def bot_versions(site: Site, dates: Iterable[date]) -> set[int]:
    """Those that the stored days among these are played by."""
    return {written.bot_version for written in _load_written(site, list(dates)).values()}


def load_many(site: Site, dates: Sequence[date]) -> dict[date, Day]:
    return {on: _read(on, written) for on, written in _load_written(site, dates).items()}


def write_once(site: Site, day: Day) -> Day:
    """Store the day unless its date has one, and give the one that stands."""
    # Listed first, so that a crash in between cannot leave a day that nobody will close.
    mark_unclosed(site, day.date)
    written = _write(day)
    earlier = parsed(site.redis.set(day_key(day.date), msgspec.json.encode(written), nx=True, get=True), _Written)
    return _read(day.date, earlier or written)


def unclosed(site: Site) -> list[date]:
    """The stored dates whose closing is not done, oldest first."""
    return sorted(map(date.fromisoformat, texts(site.redis.smembers(UNCLOSED))))


def mark_unclosed(site: Site, on: date) -> None:
    site.redis.sadd(UNCLOSED, on.isoformat())


def mark_closed(site: Site, on: date) -> None:
    site.redis.srem(UNCLOSED, on.isoformat())


def _load_written(site: Site, dates: Sequence[date]) -> dict[date, _Written]:
    pipeline = site.redis.pipeline(transaction=False)
    for on in dates:
        pipeline.get(day_key(on))
    found = (parsed(stored, _Written) for stored in pipeline.execute())
    return {on: written for on, written in zip(dates, found, strict=True) if written}


def _write(day: Day) -> _Written:
    return _Written(
        hands=pack_deal(day.hands),
        dealer=day.dealer,
        bags=day.bags,
        salt=day.salt,
        bot_version=day.bot_version,
        kind=day.kind,
        difficulty=day.difficulty,
    )


def _read(on: date, written: _Written) -> Day:
    if isinstance(written.hands, bytes):
        hands, _ = unpack_deal(written.hands)
    else:
        hands = tuple(tuple(map(Card, hand)) for hand in written.hands)
    return Day(
        date=on,
        hands=hands,
        dealer=written.dealer,
        bags=written.bags,
        salt=written.salt,
        bot_version=written.bot_version,
        kind=written.kind,
        difficulty=written.difficulty,
    )
