"""A player's matches: those to resume, the wins, and all of it for download or deletion."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from daily.services.refusals import NotFound
from daily.services.site import Site
from daily.services.tables.changing import FRIENDS, count_outcome
from daily.services.tables.seating import LEVELS, leave
from daily.spades import Deal, codes
from daily.store import tables
from daily.store.table_record import Table

MOST_LISTED = 50
MOST_FINISHED = 5


@dataclass(frozen=True, slots=True)
class Tally:
    won: int
    played: int


def unfinished(site: Site, player: str) -> list[Table]:
    """The latest to change first, up to `MOST_LISTED`."""
    found = _tables_of(site, player, skip=tables.outcomes(site.redis, player))
    return list(islice((table for table in found if table.match.winner is None), MOST_LISTED))


def finished(site: Site, player: str) -> list[Table]:
    """The latest first, up to `MOST_FINISHED`, for their score sheets and reviews."""
    return list(islice((table for table in _tables_of(site, player) if table.match.winner is not None), MOST_FINISHED))


def wins(site: Site, player: str) -> dict[str, Tally]:
    """By the bots' level, and then for `FRIENDS`."""
    outcomes = tables.outcomes(site.redis, player).values()
    results = {
        against: [outcome.won for outcome in outcomes if outcome.against == against] for against in (*LEVELS, FRIENDS)
    }
    return {against: Tally(sum(won), len(won)) for against, won in results.items()}


def deal_to_json(deal: Deal) -> dict[str, Any]:
    """Of a finished deal only, since it holds every hand."""
    return {
        "dealer": int(deal.dealer),
        "hands": [codes(hand) for hand in deal.hands],
        "bids": list(deal.bids),
        "plays": codes(deal.plays),
        "points": list(deal.points),
    }


def export(site: Site, player: str) -> dict[str, Any]:
    """What is kept of the player's matches, less the cards of deals in progress and who else was there."""
    kept = [
        {
            "table": table.id,
            "seat": table.players.index(player),
            "with_friends": table.with_friends,
            "level": table.level.value,
            "target": table.match.target,
            "blind_nil": table.match.blind_nil,
            "winner": table.match.winner,
            "deals": [deal_to_json(deal) for deal in table.match.finished_deals],
        }
        for table in _tables_of(site, player)
    ]
    outcomes = [
        {"table": table_id, "against": outcome.against, "won": outcome.won}
        for table_id, outcome in tables.outcomes(site.redis, player).items()
    ]
    return {"tables": kept, "outcomes": outcomes}


def forget(site: Site, player: str) -> None:
    """Take the player out of every table, where the others play on with a bot, and remove their outcomes."""
    for table_id in tables.listed(site.redis, player):
        with suppress(NotFound):
            leave(site, table_id, player)
    tables.forget(site.redis, player)


def _tables_of(site: Site, player: str, skip: Container[str] = ()) -> Iterator[Table]:
    """The tables at which the player sits. Reading them also mends what a crash or an expiry left."""
    for table_id in tables.listed(site.redis, player):
        if table_id in skip:
            continue
        table = tables.load(site.redis, table_id)
        if table is None:
            tables.unlist(site.redis, player, table_id)
        elif player in table.players:
            count_outcome(site, table, player)
            yield table
