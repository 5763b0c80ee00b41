"""A finished deal's score as the columns of its sheet."""

from typing import NamedTuple

from flask import Flask

from daily.spades import Seat, SideScore, View
from daily.table.views.card_table import first_seats


class Column(NamedTuple):
    """One side's."""

    seats: tuple[Seat, ...]
    score: SideScore
    taken: int
    taken_by_nil: int
    """Those that did not count toward the contract."""
    nils: tuple[tuple[Seat, int], ...]
    """Each Nil's bidder and points."""
    bags_before: int
    match_score: int
    """With this deal's points."""


def install(app: Flask) -> None:
    app.add_template_filter(score_columns)


def score_columns(view: View) -> tuple[Column, ...]:
    """The viewer's side first."""
    return tuple(_column(view, seat) for seat in first_seats(view))


def _column(view: View, seat: Seat) -> Column:
    side = view.seating.side(seat)
    seats, score = (seat, seat.partner) if view.seating.has_partners else (seat,), view.score(side)
    taken = sum(view.taken[each] for each in seats)
    return Column(
        seats=seats,
        score=score,
        taken=taken,
        taken_by_nil=taken - score.tricks,
        nils=tuple((each, points) for each, points in zip(sorted(seats), score.nils, strict=True) if points),
        bags_before=view.bags[side],
        match_score=view.scores[side] + score.points,
    )
