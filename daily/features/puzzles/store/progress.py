"""A player's running totals, which never grow, and the names of the games that are in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from daily.site import Site
from daily.storage import swapping
from daily.storage.replies import texts
from daily.storage.swapping import Once
from daily.storage.together import each
from daily.trainer.themes import Score, Theme, added

WEEKS = 12
ENDS = 10
"""The accuracy of this many first games, and of this many latest ones, is kept."""


class Source(StrEnum):
    """Where totals come from.

    Each source has its own, since daily games can be counted again but a match's deals expire. The values appear in
    Redis keys.
    """

    DAYS = "days"
    MATCHES = "matches"


class Bids(NamedTuple):
    """How the player's bids compare with the coach's. A bid that costs nothing counts as right."""

    low: int = 0
    right: int = 0
    high: int = 0


@dataclass(frozen=True)
class Totals:
    days: int = 0
    """First games of daily deals that have been looked at, including those with Teach, which count for nothing."""
    games: int = 0
    first: tuple[tuple[date, int], ...] = ()
    latest: tuple[tuple[date, int], ...] = ()
    weeks: dict[date, tuple[int, int]] = field(default_factory=dict)
    """By Monday: games, and the sum of their accuracies."""
    bids: Bids = field(default_factory=Bids)
    themes: dict[Theme, Score] = field(default_factory=dict)
    unsettled: dict[str, "Totals"] = field(default_factory=dict)
    """By match, the deals that a take-back would remove. They count, but are kept apart, as no sum can be undone."""

    def __add__(self, other: "Totals") -> "Totals":
        weeks = dict(self.weeks)
        for monday, (games, total) in other.weeks.items():
            weeks[monday] = games + weeks.get(monday, (0, 0))[0], total + weeks.get(monday, (0, 0))[1]
        return Totals(
            days=self.days + other.days,
            games=self.games + other.games,
            first=tuple(sorted(self.first + other.first, key=lambda game: game[0])[:ENDS]),
            latest=tuple(sorted(self.latest + other.latest, key=lambda game: game[0])[-ENDS:]),
            weeks=dict(sorted(weeks.items())[-WEEKS:]),
            bids=Bids(*map(sum, zip(self.bids, other.bids, strict=True))),
            themes=added(self.themes, other.themes),
            unsettled={
                match: self.unsettled.get(match, Totals()) + other.unsettled.get(match, Totals())
                for match in self.unsettled | other.unsettled
            },
        )


def totals_key(player: str, source: str) -> str:
    return f"progress:{{{player}}}:{source}"


def counted_key(player: str, source: str) -> str:
    return f"progress:{{{player}}}:{source}:counted"


def taught_key(player: str) -> str:
    return f"progress:{{{player}}}:taught"


def load(site: Site, player: str) -> Totals:
    totals = sum(each(site, lambda source: _load(site, player, source), Source), Totals())
    return sum(totals.unsettled.values(), replace(totals, unsettled={}))


def add(site: Site, player: str, source: Source, name: str, more: Totals) -> None:
    """Adding the same name again changes nothing."""
    once = Once(counted_key(player, source), name)
    swapping.change(site, totals_key(player, source), Totals, lambda own: (own + more, once))


def unsettled(site: Site, player: str) -> list[str]:
    return list(_load(site, player, Source.MATCHES).unsettled)


def settle(site: Site, player: str, match_id: str, *, keep: bool) -> None:
    def edit(own: Totals) -> tuple[Totals, None]:
        others = dict(own.unsettled)
        deals = others.pop(match_id, Totals())
        return replace(own, unsettled=others) + (deals if keep else Totals()), None

    swapping.change(site, totals_key(player, Source.MATCHES), Totals, edit)


def uncounted(site: Site, player: str, source: Source, names: Sequence[str]) -> list[str]:
    found = site.redis.hmget(counted_key(player, source), names) if names else []
    return [name for name, counted in zip(names, found, strict=True) if counted is None]


def note_taught(site: Site, player: str, name: str) -> None:
    site.redis.sadd(taught_key(player), name)


def was_taught(site: Site, player: str, name: str) -> bool:
    return bool(site.redis.sismember(taught_key(player), name))


def all_taught(site: Site, player: str) -> list[str]:
    return sorted(texts(site.redis.smembers(taught_key(player))))


def join(site: Site, kept: str, gone: str, mark: str, standing: set[str], set_aside: set[str]) -> None:
    """Join everything but the daily deals' totals. A date counts as played with Teach only if the kept game was."""
    if taught := set(all_taught(site, gone)) - set_aside:
        site.redis.sadd(taught_key(kept), *taught)
    if untaught := standing - taught:
        site.redis.srem(taught_key(kept), *untaught)
    if names := texts(site.redis.hkeys(counted_key(gone, Source.MATCHES))):
        add(site, kept, Source.MATCHES, f"+{mark}", _load(site, gone, Source.MATCHES))
        site.redis.hset(counted_key(kept, Source.MATCHES), mapping=dict.fromkeys(names, ""))


def clear(site: Site, player: str, source: Source) -> None:
    site.redis.delete(totals_key(player, source), counted_key(player, source))


def forget(site: Site, player: str) -> None:
    for source in Source:
        clear(site, player, source)
    site.redis.delete(taught_key(player))


def _load(site: Site, player: str, source: Source) -> Totals:
    return swapping.load(site, totals_key(player, source), Totals)
