"""What one seat knows."""

from dataclasses import dataclass, field
from itertools import combinations

from daily.spades.cards import Card, Hand
from daily.spades.moves import BLIND, DRAWS, LOOK, Bid, Move, Pass, is_nil
from daily.spades.position import Position
from daily.spades.seats import Seat
from daily.spades.tricks import playable, strong_enough


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """The public position and one hand: all that a bot or a page is ever given of a deal in progress."""

    seat: Seat
    hand: Hand | None
    """The cards still held, sorted; None while Blind Nil is on offer."""
    gave: Hand = ()
    """The cards passed to the partner."""
    received: Hand = ()
    """The cards passed by the partner, which joined the hand at once."""
    drawing: Card | None = None
    """The card on offer, at this seat's turn in the draw."""
    discarded: Hand = ()
    """The seat's own discards in the draw, in order."""
    last_kept: Card | None = field(default=None, compare=False)
    """During the draw, the card that last joined the hand. It is for showing, and is not in the view's JSON."""

    @property
    def side(self) -> int:
        return self.seating.side(self.seat)

    @property
    def partner_bid(self) -> Bid | None:
        """None until it is made, and without a partner."""
        return self.bids[self.seat.partner] if self.seating.has_partners else None

    @property
    def passing(self) -> int:
        """How many cards this seat must give now."""
        return self.rules.nil_pass if self.passer is self.seat else 0

    @property
    def partner_holds(self) -> Hand:
        """The cards passed to the partner that have neither come back nor been played."""
        returned = self.received if is_nil(self.bids[self.seat]) else ()
        return tuple(card for card in self.gave if card not in returned and card not in self.plays)

    @property
    def legal(self) -> tuple[Move, ...]:
        """The moves open to this seat now; none when it is another's turn."""
        if self.turn != self.seat:
            return ()
        if self.hand is None:
            return (BLIND, LOOK)
        if None in self.bids:
            return DRAWS if self.draws_left else self.rules.bids(self.hand, self.earlier_partner_bid(self.seat))
        if self.passer is not None:
            return tuple(map(Pass, combinations(self.hand, self.rules.nil_pass)))
        trick = self._so_far.trick
        if self.rules.must_beat and trick.cards:
            return strong_enough(self.hand, trick)
        return playable(self.hand, trick.led, self.may_lead_spades)

    def equals(self, card: Card) -> Hand:
        """The hand's cards that are as good as this one of them, itself included, from low to high.

        They are of its suit, and every card between them is in the hand, was discarded or fell in a finished trick.
        """
        hand = self.hand or ()
        (card,) = self.rules.as_played([card])
        harmless = {*hand, *self.discarded, *self.plays[: self.seating.size * len(self.tricks)]}
        others = [other.rank for other in self.rules.cards if other.suit is card.suit and other not in harmless]
        below = max((rank for rank in others if rank < card.rank), default=0)
        above = min((rank for rank in others if rank > card.rank), default=99)
        return tuple(sorted(other for other in hand if other.suit is card.suit and below < other.rank < above))
