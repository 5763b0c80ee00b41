"""A player's games in events and challenges."""

from typing import Any, NamedTuple

from daily.deals.contest import Contest
from daily.features.contests.service import contests
from daily.features.contests.service.playing import deal_of
from daily.features.contests.store import entries, register
from daily.features.contests.values import Entry
from daily.features.players.service.players import Player
from daily.site import Site
from daily.spades import codes
from daily.storage import aside, devices
from daily.storage.together import each
from daily.tokens import nameless_id


class _SetAside(NamedTuple):
    entry: Entry
    exported: dict[str, Any]
    """The entry in its exported form, made at the join because a challenge's deals expire."""


def export(site: Site, player: str) -> dict[str, Any]:
    """A game holds only the moves that the player has seen, and a challenge is not named, since that is its link."""
    found: dict[str, list[dict[str, Any]]] = {"events": [], "challenges": []}
    for contest, entry in _entries(site, player):
        found[_topic(contest)].append(_entry_to_json(contest, entry))
    for topic, listed in found.items():
        listed += (kept.exported for kept in aside.load(site, player, topic, _SetAside).values())
    return found


def forget(site: Site, player: str) -> None:
    """Delete the player's entries. In a closed event their row stays, made anonymous, so that no rank changes."""
    now, ids = site.now(), devices.ids_of(site, player)

    def leave(contest: Contest) -> None:
        for known_as in ids:
            if _is_final(site, contest) and (entry := entries.load(site, contest, known_as)) and entry.scores:
                scores_only = entry._replace(lot="", games=tuple(game._replace(moves=b"") for game in entry.games))
                entries.save(site, contest, nameless_id(site, known_as), None, scores_only, now)
            entries.remove(site, contest, known_as)

    each(site, leave, [contest for contest, _ in _entries(site, player)])
    register.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    def take_over(contest: Contest, theirs: Entry | None) -> None:
        register.add_to_list(site, kept, contest, site.sure_now())
        if theirs:
            _merge_entry(site, contest, kept, gone, theirs)

    each(site, lambda found: take_over(*found), _entries(site, gone))
    register.hand_over(site, gone, kept)


def _merge_entry(site: Site, contest: Contest, kept: str, gone: str, theirs: Entry) -> None:
    """The entry with more finished deals stands, or else the one begun first.

    In a closed event the other keeps its row, under the id that goes.
    """
    now, name = site.now(), f"{contest.id} {Player(gone).handle}"
    while (own := entries.load(site, contest, kept)) != theirs:
        stands, *others = sorted(filter(None, (own, theirs)), key=lambda entry: (-len(entry.scores), entry.begun))
        for other in others:
            exported = _entry_to_json(contest, other) | {"practice": True}
            aside.keep(site, kept, _topic(contest), name, _SetAside(other, exported))
        if entries.save(site, contest, kept, own, stands, now):
            break
    second = aside.load_one(site, kept, _topic(contest), name, _SetAside)
    if second and _is_final(site, contest):
        entries.save(site, contest, gone, theirs, second.entry, now)
    else:
        entries.remove(site, contest, gone)


def _is_final(site: Site, contest: Contest) -> bool:
    return contest.is_event and site.sure_now() >= contest.closes


def _topic(contest: Contest) -> str:
    return "events" if contest.is_event else "challenges"


def _entry_to_json(contest: Contest, entry: Entry | None) -> dict[str, Any]:
    deals = [deal_of(contest, number, game) for number, game in enumerate(entry.games, 1)] if entry else []
    games = [
        {"bids": list(deal.bids), "plays": codes(deal.plays), "score": deal.margin() if deal.over else None}
        for deal in deals
    ]
    return {"closes": contest.closes.isoformat(), "total": entry and entry.total(contest), "games": games}


def _entries(site: Site, player: str) -> list[tuple[Contest, Entry | None]]:
    return contests.with_entries(site, player, register.listed(site, player))
