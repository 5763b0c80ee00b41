"""Each event's and challenge's deals, written once, and each player's list of those that they are in."""

from datetime import datetime, timedelta
from functools import partial

import msgspec

from daily.deals.board import Board
from daily.deals.contest import Contest, DealVersion
from daily.site import Site
from daily.spades import Seat
from daily.storage.lifetimes import with_margin
from daily.storage.replies import names_like, raw, text, texts
from daily.storage.together import each
from daily.table.codec import pack_deal, unpack_deal

_FORMAT = 1
_FOR_GOOD = 2**40
"""An event's score in a player's list. A challenge's is the time at which it ends."""
# Each version is its packed cards, the dealer, the bots' version and the field.
_Written = tuple[int, datetime, list[list[tuple[bytes, Seat, int, dict[int, int]]]]]


def contest_key(name: str) -> str:
    return f"contest:{{{name}}}"


def contests_of_key(player: str) -> str:
    return f"contests:{{{player}}}"


def maker_key(name: str) -> str:
    return f"contest:{{{name}}}:maker"


def load(site: Site, name: str) -> Contest | None:
    if (stored := raw(site.redis.get(contest_key(name)))) is None:
        return None
    written, closes, deals = msgspec.json.decode(stored, type=_Written)
    if written != _FORMAT:
        raise ValueError(f"contest {name} has format {written}, which needs a newer release")
    return Contest(name, tuple(tuple(_version(*version) for version in deal) for deal in deals), closes)


def exists(site: Site, name: str) -> bool:
    return bool(site.redis.exists(contest_key(name)))


def every_event(site: Site) -> list[str]:
    """It walks the whole store, so it is for commands."""
    return sorted(names_like(site.redis, contest_key("????-??-??")))


def write_once(site: Site, contest: Contest, life: timedelta | None = None) -> None:
    deals = [
        [(pack_deal(board.hands), board.dealer, board.bot_version, field) for board, field in deal]
        for deal in contest.deals
    ]
    written = msgspec.json.encode((_FORMAT, contest.closes, deals))
    site.redis.set(contest_key(contest.id), written, nx=True, ex=with_margin(life) if life else None)


def set_maker(site: Site, name: str, player: str, life: timedelta) -> None:
    site.redis.set(maker_key(name), player, ex=with_margin(life))


def maker(site: Site, name: str) -> str | None:
    return text(site.redis.get(maker_key(name)))


def hand_over(site: Site, player: str, heir: str | None) -> None:
    """The challenges that the player made become the heir's, or nobody's."""
    names = listed(site, player)
    made = [name for name, by in zip(names, each(site, partial(maker, site), names), strict=True) if by == player]
    pipeline = site.redis.pipeline(transaction=False)
    for key in map(maker_key, made):
        if heir:
            pipeline.set(key, heir, xx=True, keepttl=True)
        else:
            pipeline.delete(key)
    pipeline.execute()


def listed(site: Site, player: str) -> list[str]:
    """Challenges by when they end, and then events."""
    return texts(site.redis.zrange(contests_of_key(player), 0, -1))


def challenges(site: Site, player: str, now: datetime) -> list[str]:
    return texts(site.redis.zrevrangebyscore(contests_of_key(player), f"({_FOR_GOOD}", f"({now.timestamp()}"))


def add_to_list(site: Site, player: str, contest: Contest, now: datetime) -> None:
    pipeline = site.redis.pipeline(transaction=False)
    pipeline.zremrangebyscore(contests_of_key(player), 0, (now - timedelta(days=1)).timestamp())
    pipeline.zadd(contests_of_key(player), {contest.id: _FOR_GOOD if contest.is_event else contest.closes.timestamp()})
    pipeline.execute()


def forget(site: Site, player: str) -> None:
    hand_over(site, player, None)
    site.redis.delete(contests_of_key(player))


def _version(cards: bytes, dealer: Seat, bots: int, field: dict[int, int]) -> DealVersion:
    hands, _ = unpack_deal(cards)
    return DealVersion(Board(hands=hands, dealer=dealer, bot_version=bots), field)
