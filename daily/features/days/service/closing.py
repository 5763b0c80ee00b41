"""A date on its way to being closed. A finished game that counts is pending until the standings have it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from daily.deals import calendar
from daily.errors import SetupError
from daily.features.days.store import days, games
from daily.features.days.values import Record
from daily.site import Site


class ChangingKeys(NamedTuple):
    """What changes while a backup is taken, and so is copied last."""

    games: list[str]
    unclosed: str
    deals: str
    """A pattern."""


def unclosed(site: Site) -> list[date]:
    """The stored dates whose closing is not done, oldest first."""
    return days.unclosed(site)


def pending(site: Site, dates: Iterable[date]) -> list[tuple[date, str]]:
    return [(on, player) for on in dates for player in games.pending(site, on)]


def pending_dates(site: Site, player: str) -> list[date]:
    return games.pending_dates(site, calendar.unclosed_dates(site.now()), player)


def is_pending(site: Site, on: date, player: str) -> bool:
    return games.is_pending(site, on, player)


def pending_game(site: Site, on: date, player: str) -> Record | None:
    """One that no longer counts stops being pending."""
    if not games.is_pending(site, on, player):
        return None
    if (record := games.load_first(site, on, player)) and record.counts:
        return record
    settled(site, on, player)
    return None


def settled(site: Site, on: date, player: str) -> None:
    games.settled(site, on, player)


def leave_all_pending(site: Site, on: date) -> None:
    games.leave_all_pending(site, on)


def stop_counting(site: Site, on: date) -> None:
    """From now on no game of the date can come to count, whatever another machine's clock says."""
    games.close(site, on)


def mark_closed(site: Site, on: date) -> None:
    days.mark_closed(site, on)


def undo(site: Site, dates: Sequence[date]) -> None:
    """Let games of these dates count again. If that cannot be for one of them, nothing changes."""
    for on in dates:
        if calendar.is_closed(on, site.now()):
            raise SetupError(f"By this machine's clock {on} is over, so it would close again; nothing was changed.")
        if days.load(site, on) is None:
            raise SetupError(f"{on} has no deal, so it has not been closed; nothing was changed.")
    for on in dates:
        days.mark_unclosed(site, on)
        games.reopen(site, on)


def packing_steps(site: Site, on: date) -> Iterator[Callable[[], None]]:
    """The steps that pack the finished games of a closed date."""
    return (partial(games.pack, site, on, shard) for shard in games.unpacked(site, on))


def changing_keys(dates: Iterable[date]) -> ChangingKeys:
    return ChangingKeys([key for on in dates for key in games.keys_of(on)], days.UNCLOSED, days.EVERY_DAY)
