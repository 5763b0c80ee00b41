"""A player's running totals, which never grow, and the names of the games that are in them.

Those of matches are kept apart from the daily games', which can be counted again, while a match's deals expire.
"""

from dataclasses import replace

from daily.features.puzzles.store import day_totals
from daily.features.puzzles.values import Totals
from daily.site import Site
from daily.storage import swapping
from daily.storage.replies import texts
from daily.storage.swapping import Once
from daily.storage.together import each


def totals_key(player: str) -> str:
    return f"progress:{{{player}}}:matches"


def counted_key(player: str) -> str:
    return f"progress:{{{player}}}:matches:counted"


def taught_key(player: str) -> str:
    return f"progress:{{{player}}}:taught"


def load(site: Site, player: str) -> Totals:
    totals = sum(each(site, lambda read: read(site, player), (day_totals.load, _load)), Totals())
    return sum(totals.unsettled.values(), replace(totals, unsettled={}))


def add(site: Site, player: str, name: str, more: Totals) -> None:
    """Add a match's deal. Adding the same name again changes nothing."""
    once = Once(counted_key(player), name)
    swapping.change(site, totals_key(player), Totals, lambda own: (own + more, once))


def unsettled(site: Site, player: str) -> list[str]:
    return list(_load(site, player).unsettled)


def settle(site: Site, player: str, match_id: str, *, keep: bool) -> None:
    def edit(own: Totals) -> tuple[Totals, None]:
        others = dict(own.unsettled)
        deals = others.pop(match_id, Totals())
        return replace(own, unsettled=others) + (deals if keep else Totals()), None

    swapping.change(site, totals_key(player), Totals, edit)


def is_counted(site: Site, player: str, name: str) -> bool:
    return bool(site.redis.hexists(counted_key(player), name))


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
    if names := texts(site.redis.hkeys(counted_key(gone))):
        add(site, kept, f"+{mark}", _load(site, gone))
        site.redis.hset(counted_key(kept), mapping=dict.fromkeys(names, ""))


def forget(site: Site, player: str) -> None:
    day_totals.clear(site, player)
    site.redis.delete(totals_key(player), counted_key(player), taught_key(player))


def _load(site: Site, player: str) -> Totals:
    return swapping.load(site, totals_key(player), Totals)
