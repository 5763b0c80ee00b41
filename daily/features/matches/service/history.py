"""A player's matches: those to resume, those that are over, and the wins."""

from dataclasses import dataclass
from typing import Any

from daily.deals.match_options import LEVELS
from daily.features.matches.service.records import FRIENDS, count_outcome
from daily.features.matches.store import outcomes
from daily.features.matches.store.matches import MATCHES
from daily.features.matches.values.match_record import MatchRecord
from daily.site import Site
from daily.spades import Deal, codes

MOST_LISTED = 50
MOST_FINISHED = 5
_FIRST_LOOK = 8


@dataclass(frozen=True, slots=True)
class Tally:
    won: int
    played: int


def unfinished(site: Site, player: str) -> list[MatchRecord]:
    """The latest to change first, up to `MOST_LISTED`."""
    return [record for record in under_way(site, player) if player in record.players][:MOST_LISTED]


def finished(site: Site, player: str) -> list[MatchRecord]:
    """The latest first, up to `MOST_FINISHED`, for their score sheets and reviews."""
    found: list[MatchRecord] = []
    for skip, count in ((0, _FIRST_LOOK), (_FIRST_LOOK, -1)):
        listed = MATCHES.listed_as_over(site, player, skip, count)
        found += (one for one in MATCHES.load_all(site, listed) if one.over and player in one.players and not one.night)
        if len(found) >= MOST_FINISHED or len(listed) < count:
            break
    return found[:MOST_FINISHED]


def wins(site: Site, player: str) -> dict[str, Tally]:
    """By the bots' level, and then for `FRIENDS`."""
    counts = outcomes.load_counts(site, player)

    def tally(against: str) -> Tally:
        own = [(outcome.won, count) for outcome, count in counts.items() if outcome.against == against]
        return Tally(sum(count for won, count in own if won), sum(count for _, count in own))

    return {against: tally(against) for against in (*LEVELS, FRIENDS)}


def deal_to_json(deal: Deal) -> dict[str, Any]:
    """Of a finished deal only, since it holds every hand."""
    return {
        "dealer": int(deal.dealer),
        "hands": [codes(deal.bid_on(seat)) for seat in deal.seating.seats],
        "bids": list(deal.bids),
        **({"passes": [codes(deal.passed_by(seat)) for seat in deal.seating.seats]} if deal.passes else {}),
        "plays": codes(deal.plays),
        "points": list(deal.points),
    }


def under_way(site: Site, player: str) -> list[MatchRecord]:
    """The records that name the player and are not over. Reading them counts any outcome that a crash left owed."""
    return MATCHES.under_way(site, player, lambda record: count_outcome(site, record, *{player} & {*record.players}))
