"""What one seat knows."""

from dataclasses import dataclass

from daily.spades.cards import Hand
from daily.spades.moves import BIDS, BLIND, LOOK, Move
from daily.spades.position import Position
from daily.spades.seats import Seat
from daily.spades.tricks import playable


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """The public position and one hand: all that a bot or a page is ever given of a deal in progress."""

    seat: Seat
    hand: Hand | None
    """The cards still held, sorted; None while Blind Nil is on offer."""

    @property
    def legal(self) -> tuple[Move, ...]:
        """The moves open to this seat now; none when it is another's turn."""
        if self.turn != self.seat:
            return ()
        if self.hand is None:
            return (BLIND, LOOK)
        return BIDS if self.bidding else playable(self.hand, self.trick.led, self.spades_broken)
