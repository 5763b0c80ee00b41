"""A player's matches: those to resume, those that are over, and the wins."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from daily.deals.match_options import LEVELS
from daily.features.matches.service.records import FRIENDS, count_outcome
from daily.features.matches.store import matches
from daily.features.matches.values.match_record import MatchRecord
from daily.site import Site
from daily.spades import Deal, codes
from daily.storage.connection import if_there_is_room
from daily.storage.together import each

MOST_LISTED = 50
MOST_FINISHED = 5
_READ_AT_ONCE = 10


@dataclass(frozen=True, slots=True)
class Tally:
    won: int
    played: int


def unfinished(site: Site, player: str) -> list[MatchRecord]:
    """The latest to change first, up to `MOST_LISTED`."""
    found = _seated_at(site, player, skip=matches.outcomes(site, player))
    return list(islice((record for record in found if not record.match.over), MOST_LISTED))


def without_teach(site: Site, player: str) -> list[MatchRecord]:
    """Every match under way with Teach off that names the player, who may have left their seat."""
    found = matches_of(site, player, skip=matches.outcomes(site, player))
    return [one for one in found if one.started and one.people and not (one.teach or one.match.over)]


def finished(site: Site, player: str) -> list[MatchRecord]:
    """The latest first, up to `MOST_FINISHED`, for their score sheets and reviews."""
    found = (record for record in _seated_at(site, player) if record.match.over and not record.night)
    return list(islice(found, MOST_FINISHED))


def wins(site: Site, player: str) -> dict[str, Tally]:
    """By the bots' level, and then for `FRIENDS`."""
    outcomes = matches.outcomes(site, player).values()
    results = {
        against: [outcome.won for outcome in outcomes if outcome.against == against] for against in (*LEVELS, FRIENDS)
    }
    return {against: Tally(sum(won), len(won)) for against, won in results.items()}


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


def _seated_at(site: Site, player: str, skip: Container[str] = ()) -> Iterator[MatchRecord]:
    return (record for record in matches_of(site, player, skip) if player in record.players)


def matches_of(site: Site, player: str, skip: Container[str] = ()) -> Iterator[MatchRecord]:
    """The records that name the player. Reading them also mends what a crash or an expiry left."""

    def mended(match_id: str) -> MatchRecord | None:
        record = matches.load(site, match_id)
        with if_there_is_room():
            if record is None:
                matches.unlist(site, player, match_id)
            elif player in record.players:
                count_outcome(site, record, player)
        return record

    listed = [match_id for match_id in matches.listed(site, player) if match_id not in skip]
    # A few at a time, since a list of the latest needs only the first of them.
    for first in range(0, len(listed), _READ_AT_ONCE):
        yield from filter(None, each(site, mended, listed[first : first + _READ_AT_ONCE]))
