"""What everyone at the table knows."""

from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import Self

from daily.spades.cards import Card
from daily.spades.moves import NIL, Bid
from daily.spades.rules import STANDARD, Rules
from daily.spades.scoring import SideScore, margin_of, score_side
from daily.spades.seatings import SEATINGS, Seating
from daily.spades.seats import SEATS, Seat
from daily.spades.tricks import Trick, TricksSoFar, tricks_so_far

BLIND_NIL_DEFICIT = 100


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public part of a deal: `Deal` adds every hand to it, and `View` adds one."""

    dealer: Seat
    bids: tuple[Bid | None, ...] = (None, None, None, None)
    """By seat; None until the seat has bid."""
    plays: tuple[Card, ...] = ()
    scores: tuple[int, ...] = (0, 0)
    """By side, before this deal."""
    bags: tuple[int, ...] = (0, 0)
    """By side, before this deal."""
    target: int | None = None
    """The match's target, or None for one deal scored by margin and in a match of fixed length."""
    deals_left: int | None = None
    """In a match of fixed length, which has no target: the deals still to be scored, this one included."""
    rules: Rules = STANDARD
    passer: Seat | None = None
    """The seat that must pass cards now, between the bidding and the first lead."""
    draws_left: int = 0
    """Turns until two players have drawn their hands, which comes before the bidding."""
    worked_out: InitVar[TricksSoFar | None] = None
    """Internal: what follows from ``plays``, from a caller that has it already."""

    def __post_init__(self, worked_out: TricksSoFar | None) -> None:
        self.seating: Seating
        self._so_far: TricksSoFar
        # Not fields, since they follow from the fields.
        known = vars(self)
        known["seating"] = seating = SEATINGS[self.rules.seating]
        known["_so_far"] = worked_out or tricks_so_far(seating.after(self.dealer), self.plays, seating.size)

    @classmethod
    def _assembled(cls, **attributes: object) -> Self:
        """From its fields, ``seating`` and ``_so_far``: in a third of the time that a frozen ``__init__`` takes."""
        position = object.__new__(cls)
        object.__setattr__(position, "__dict__", attributes)
        return position

    @property
    def bidding(self) -> bool:
        return None in self.bids and not self.draws_left

    @property
    def over(self) -> bool:
        return len(self.plays) == self.seating.plays

    @property
    def in_match(self) -> bool:
        """False for one deal played alone, and scored by its margin."""
        return self.target is not None or self.deals_left is not None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return self._so_far.tricks

    @property
    def trick(self) -> Trick:
        """The trick being played, which has no cards until it is led."""
        return self._so_far.trick

    @property
    def spades_broken(self) -> bool:
        return self._so_far.spades_broken

    @property
    def may_lead_spades(self) -> bool:
        return self._so_far.spades_broken or self.rules.spades_lead == "always"

    @cached_property
    def taken(self) -> tuple[int, ...]:
        """Tricks taken, by seat."""
        winners = [trick.leader for trick in (*self.tricks, self.trick)[1:]]
        return tuple(winners.count(seat) for seat in self.seating.seats)

    @property
    def passers(self) -> tuple[Seat, ...]:
        """Every seat that passes cards in this deal, in turn: a Nil bidder and then their partner."""
        return self.rules.passers(self.dealer, self.bids)

    @property
    def turn(self) -> Seat | None:
        """Who is to draw, bid, pass or play, or None once the deal is over."""
        if None in self.bids:
            # The dealer is the last both to draw and to bid.
            return self.seating.after(self.dealer, 1 - (self.draws_left or self.bids.count(None)))
        if self.passer is not None:
            return self.passer
        leader, cards, size = self._so_far.trick
        return None if len(self.plays) == self.seating.plays else SEATS[(leader + len(cards)) % size]

    def contract(self, side: int) -> int:
        return sum(bid for seat in self.seating.sides[side] if isinstance(bid := self.bids[seat], int))

    def needs(self, side: int) -> int:
        """Tricks that the side must still take to make its contract."""
        seats = self.seating.sides[side]
        counted = sum(self.taken[seat] for seat in seats if self.rules.counts_tricks_of(self.bids[seat]))
        return max(0, self.contract(side) - counted)

    def earlier_partner_bid(self, seat: int) -> Bid | None:
        """The partner's bid, if the seat has a partner who bids before it."""
        bids_second = self.seating.has_partners and (seat - self.dealer - 1) % 4 >= 2
        return self.bids[seat ^ 2] if bids_second else None

    def trails_for_blind_nil(self, side: int) -> bool:
        return max(self.scores) - self.scores[side] >= BLIND_NIL_DEFICIT

    def allows_blind_nil(self, seat: Seat) -> bool:
        """Whether the score and the rules let the seat bid it, in a match that has Blind Nil at all."""
        if self.rules.bidding != "free" or self.seating.draws or not self.trails_for_blind_nil(self.seating.side(seat)):
            return False
        return NIL in self.rules.bids((), self.earlier_partner_bid(seat))

    def score(self, side: int) -> SideScore:
        """The side's score if the deal ended now; final once it is over."""
        seats = self.seating.sides[side]
        bids = [bid for seat in seats if (bid := self.bids[seat]) is not None]
        if len(bids) < len(seats):
            raise ValueError("a side has no score until all its players have bid")
        return score_side(bids, [self.taken[seat] for seat in seats], self.bags[side], self.rules)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """By side."""
        return tuple([self.score(side).points for side in range(len(self.seating.sides))])

    def margin(self, side: int = 0) -> int:
        """The side's points minus the other side's, or minus the average of the others', rounded down."""
        return margin_of(self.points, side)
