"""A match's score, from the viewer's side."""

from collections.abc import Sequence
from typing import NamedTuple

from daily.features.matches.values.match_record import MatchRecord
from daily.spades import Seat


class DealLine(NamedTuple):
    """A finished deal as a line of the match's score, with the viewer's side first."""

    number: int
    points: tuple[int, ...]
    scores: tuple[int, ...]
    reviewable: bool


def deal_lines(record: MatchRecord, player: str, viewer: Seat) -> list[DealLine]:
    seated, known = player in record.players, player in record.remembered
    return [
        DealLine(
            number,
            own_first(deal.points, viewer),
            own_first([before + points for before, points in zip(deal.scores, deal.points, strict=True)], viewer),
            seated or (known and any(mover.player == player for _seat, mover in record.movers(number))),
        )
        for number, deal in enumerate(record.match.finished_deals, 1)
    ]


def own_first(by_side: Sequence[int], viewer: Seat) -> tuple[int, ...]:
    """Clockwise from the viewer's side."""
    own = viewer % len(by_side)
    return (*by_side[own:], *by_side[:own])
