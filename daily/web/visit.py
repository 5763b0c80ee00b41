"""One person's visit to a match's table: what they are shown of it, in words, as JSON and as a page."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flask import render_template, url_for

from daily.bots import Advice
from daily.services.players import players_of
from daily.services.tables.following import seconds_of_patience
from daily.services.tables.history import deal_to_json
from daily.services.tables.playing import shown_deal_number
from daily.services.tables.seating import Options
from daily.spades import Seat, View
from daily.spades.scoring import LOSING_SCORE
from daily.store.table_record import Table as Record
from daily.web.current import site
from daily.web.formats import player_name
from daily.web.languages import _
from daily.web.table import Sitter, Table, bot_sitter


@dataclass(frozen=True)
class Summary:
    """A finished deal as a line of the match's score, with the viewer's side first."""

    number: int
    points: tuple[int, int]
    scores: tuple[int, int]


class Visit:
    """Templates read only the attributes, which hold no card that the visitor may not see."""

    def __init__(self, record: Record, player: str) -> None:
        self._record = record
        self.id, self.revision, self.started = record.id, record.revision, record.started
        self.with_friends, self.options, self.winner = record.with_friends, Options.of(record), record.match.winner
        self.people, self.rematch_asked = list(record.people), record.rematch is not None
        self.seat = record.seat_of(player)
        self.host = record.seat_of(record.host) if record.host else None
        self.is_host = record.host == player
        self.stood_in_for = self.seat in record.away
        self.deal_number = shown_deal_number(record, self.seat)
        self.address = url_for("tables.show", table_id=record.id)
        self.live = record.with_friends or self.seat is None

    @property
    def viewer(self) -> Seat:
        """The seat at the bottom: the visitor's own, or for someone about to sit, the one opposite the host."""
        if self.seat is not None:
            return self.seat
        return Seat.SOUTH if self.started or self.host is None else self.host.partner

    @cached_property
    def view(self) -> View:
        match = self._record.match
        if not self.started:
            return View(seat=self.viewer, hand=(), dealer=match.first_dealer, target=match.target)
        view = match.deals[self.deal_number - 1].view(self.viewer)
        return replace(view, hand=()) if self.seat is None else view

    @cached_property
    def names(self) -> dict[Seat, str]:
        """Of the people only. Namesakes get their tags, in front, since a seat cuts a long name short."""
        seated = players_of(site(), list(self._record.people.values()))
        names = [player_name(player) for player in seated]
        return {
            seat: f"#{player.tag} {name}" if names.count(name) > 1 else name
            for seat, player, name in zip(self.people, seated, names, strict=True)
        }

    @cached_property
    def sitters(self) -> list[Sitter]:
        return [self._sitter(seat) for seat in Seat]

    @property
    def to_move(self) -> bool:
        """Whether the match is waiting for the visitor, even if they are still reading a score sheet."""
        return self.seat is not None and self._record.turn is self.seat

    @cached_property
    def overdue(self) -> Seat | None:
        """Whoever has kept the visitor waiting for long enough to go on without them."""
        awaited = self._record.turn if self.started else self.host
        if self.seat is None or awaited is self.seat:
            return None
        left = seconds_of_patience(site(), self._record)
        return awaited if left is not None and left <= 0 else None

    @property
    def waiting(self) -> bool:
        """Whether the page's next change is up to someone else."""
        reading = self.seat is not None and self.view.over
        return self.live and self.winner is None and not (self.to_move or reading)

    @property
    def scores(self) -> tuple[int, int]:
        """After the finished deals, with the viewer's side first."""
        return self._ours_first(self._record.match.scores)

    @property
    def tied(self) -> bool:
        """Whether only equal scores keep the match from being over."""
        ours, theirs = self.scores
        return ours == theirs and not LOSING_SCORE < ours < self.options.target

    @property
    def deals(self) -> list[Summary]:
        return [
            Summary(
                number,
                self._ours_first(deal.points),
                self._ours_first([before + points for before, points in zip(deal.scores, deal.points, strict=True)]),
            )
            for number, deal in enumerate(self._record.match.finished_deals, 1)
        ]

    @property
    def fingerprint(self) -> str:
        """Differs when the page does, so that the script can leave a hint or a half-typed name alone."""
        position = self.deal_number, self.view.bids, len(self.view.plays), self.view.hand is None, self.to_move
        people = self.names, sorted(self._record.away), self.seat, self.host, self.overdue, self.rematch_asked
        shown = position, people, None if self.is_host else self.options
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]

    def as_json(self, advice: Advice | None = None) -> dict[str, Any]:
        return self._table(advice).as_json() | {
            "winner": self.winner,
            "deals": [deal_to_json(deal) for deal in self._record.match.finished_deals],
            "started": self.started,
            "watching": self.seat is None,
        }

    def as_page(self, *, advice: Advice | None = None, notice: str | None = None) -> str:
        name = "lobby" if not self.started else "sheet" if self.view.over else "table"
        return render_template(f"tables/{name}.html", visit=self, table=self._table(advice, notice))

    def _table(self, advice: Advice | None = None, notice: str | None = None) -> Table:
        return Table(
            view=self.view,
            sitters=self.sitters,
            action=self.address,
            move_number=self._record.move_number,
            teach_url=f"{self.address}/teach" if self.options.teach else None,
            advice=advice,
            notice=notice,
            watching=self.seat is None or not self.started,
        )

    def _sitter(self, seat: Seat) -> Sitter:
        if seat not in self.people:
            # West, North and East have a bot each, and South borrows one that a person has displaced.
            return bot_sitter((seat or next(iter(self.people), Seat.WEST)) - 1)
        name = _("You") if seat is self.seat else self.names[seat]
        return Sitter(name, note=_("away") if seat in self._record.away else "")

    def _ours_first(self, by_side: Sequence[int]) -> tuple[int, int]:
        return by_side[self.viewer.side], by_side[1 - self.viewer.side]
