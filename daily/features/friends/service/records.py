"""How a player stands against their friends: the running count, and the deals that both have finished."""

from dataclasses import dataclass
from datetime import date

from daily.features.days.service.games import finished_game
from daily.features.friends import store
from daily.features.friends.service import duels, friendships
from daily.features.friends.service.duels import Duel
from daily.features.friends.service.friendships import AT_A_TIME, Friend
from daily.features.standings.service.head_to_head import Rivalry, recent_results, rivalry
from daily.features.standings.values import Result
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.storage.connection import if_there_is_room
from daily.storage.deleted import is_deleted
from daily.storage.together import each, together

RECENT_DEALS = 14


@dataclass(frozen=True)
class Standing:
    friend: Friend
    rivalry: Rivalry
    duels: list[Duel]
    """Latest first."""


@dataclass(frozen=True, kw_only=True)
class FriendsPage:
    standings: list[Standing]
    friends: int
    page: int
    pages: int


def page_of(site: Site, player: str, page: int = 1) -> FriendsPage:
    """Each friend with their latest duel."""
    with together(site) as start:
        listed = start(store.listed, site, player, (page - 1) * AT_A_TIME, AT_A_TIME)
        count = start(store.count, site, player)
    if page > 1 and not listed.value:
        raise NotFound(N_("Your list of friends has no such page."))
    found = each(site, lambda other: _friend_or_prune(site, player, other), listed.value)
    friends = [friend for friend in found if friend]
    own = recent_results(site, player) if friends else {}
    return FriendsPage(
        standings=each(site, lambda one: _standing(site, player, one, own, 1), friends),
        friends=count.value - found.count(None),
        page=page,
        pages=max(1, -(-count.value // AT_A_TIME)),
    )


def standing_with(site: Site, player: str, friend: Friend) -> Standing:
    return _standing(site, player, friend, recent_results(site, player), RECENT_DEALS)


def _standing(site: Site, player: str, friend: Friend, own: dict[date, Result], deals: int) -> Standing:
    record = rivalry(site, {on: result for on, result in own.items() if friend.shares(on)}, friend.player, deals)
    # A link may have led to a practice game, which is in nobody's results.
    dates = sorted({*record.latest, *sorted(friend.earlier)[-deals:]}, reverse=True)[:deals]
    found = each(site, lambda on: _duel(site, player, friend, on), dates or [friend.since][:deals])
    return Standing(friend, record, [duel for duel in found if duel])


def _duel(site: Site, player: str, friend: Friend, on: date) -> Duel | None:
    with together(site) as start:
        own, theirs = start(finished_game, site, on, player), start(finished_game, site, on, friend.player.id)
    if own.value is None or theirs.value is None:
        return None
    return duels.duel(site, on, own.value.deal, friend.player, theirs.value)


def _friend_or_prune(site: Site, player: str, other: str) -> Friend | None:
    """The friend, if each lists the other. A one-sided entry, left by a crash or a deletion, is removed."""
    with together(site) as start:
        friend, gone = start(friendships.friend_of, site, player, other), start(is_deleted, site, other)
    if friend.value and not gone.value:
        return friend.value
    with if_there_is_room():
        store.drop(site, other, player)
        store.drop(site, player, other)
    return None
