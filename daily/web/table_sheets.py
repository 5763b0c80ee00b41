"""The two pages one tap from any table. The script shows them over it."""

from typing import NamedTuple

from flask import Response

from daily.spades import Card, Seat
from daily.web.card_table import Table
from daily.web.responses import page


class Play(NamedTuple):
    card: Card
    led: bool
    won: bool


def help_page(table: Table, template: str = "web/table_help.html", **more: object) -> Response:
    return page(template, table=table, **more)


def tricks_page(table: Table) -> Response:
    """A row for each trick and a column for each seat, the viewer's first."""
    view = table.view
    seats = [view.seat.after(place) for place in range(len(Seat))]
    rows = []
    for trick in (*view.tricks, view.trick):
        winner = trick.winner if len(trick.cards) == len(Seat) else None
        if plays := {seat: Play(card, seat == trick.leader, seat == winner) for seat, card in trick.plays}:
            rows.append([plays.get(seat) for seat in seats])
    return page("web/table_tricks.html", table=table, seats=seats, rows=rows)
