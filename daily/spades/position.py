"""What everyone at the table knows."""

from dataclasses import InitVar, dataclass
from functools import cached_property

from daily.spades.cards import Card
from daily.spades.moves import NIL, Bid
from daily.spades.rules import STANDARD, Rules
from daily.spades.scoring import SideScore, score_side
from daily.spades.seats import SEATS, Seat
from daily.spades.tricks import Progress, Trick, progress

BLIND_NIL_DEFICIT = 100


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public part of a deal: `Deal` adds all four hands to it, and `View` adds one."""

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
    worked_out: InitVar[Progress | None] = None
    """Internal: what follows from ``plays``, from a caller that has it already."""

    def __post_init__(self, worked_out: Progress | None) -> None:
        self._progress: Progress
        object.__setattr__(self, "_progress", worked_out or progress(self.dealer.left, self.plays))

    @property
    def bidding(self) -> bool:
        return None in self.bids

    @property
    def over(self) -> bool:
        return len(self.plays) == 52

    @property
    def in_match(self) -> bool:
        """False for one deal played alone, and scored by its margin."""
        return self.target is not None or self.deals_left is not None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return self._progress.tricks

    @property
    def trick(self) -> Trick:
        """The trick being played, which has no cards until it is led."""
        return self._progress.trick

    @property
    def spades_broken(self) -> bool:
        return self._progress.spades_broken

    @property
    def may_lead_spades(self) -> bool:
        return self._progress.spades_broken or self.rules.spades_lead == "always"

    @cached_property
    def taken(self) -> tuple[int, ...]:
        """Tricks taken, by seat."""
        winners = [trick.leader for trick in (*self.tricks, self.trick)[1:]]
        return tuple(winners.count(seat) for seat in SEATS)

    @property
    def passers(self) -> tuple[Seat, ...]:
        """Every seat that passes cards in this deal, in turn: a Nil bidder and then their partner."""
        return self.rules.passers(self.dealer, self.bids)

    @property
    def turn(self) -> Seat | None:
        """Who is to bid, pass or play, or None once the deal is over."""
        if None in self.bids:
            return self.dealer.after(5 - self.bids.count(None))
        if self.passer is not None:
            return self.passer
        leader, cards = self._progress.trick
        return None if self.over else leader.after(len(cards))

    def contract(self, side: int) -> int:
        return sum(bid for bid in self.bids[side::2] if isinstance(bid, int))

    def needs(self, side: int) -> int:
        """Tricks that the side must still take to make its contract."""
        counted = sum(self.taken[seat] for seat in (side, side + 2) if self.rules.counts_tricks_of(self.bids[seat]))
        return max(0, self.contract(side) - counted)

    def trails_for_blind_nil(self, side: int) -> bool:
        return self.scores[1 - side] - self.scores[side] >= BLIND_NIL_DEFICIT

    def allows_blind_nil(self, seat: Seat) -> bool:
        """Whether the score and the rules let the seat bid it, in a match that has Blind Nil at all."""
        bid_earlier = (seat.partner - self.dealer - 1) % 4 < 2
        partner_bid = self.bids[seat.partner] if bid_earlier else None
        free = self.rules.bidding == "free"
        return free and self.trails_for_blind_nil(seat.side) and NIL in self.rules.bids((), partner_bid)

    def score(self, side: int) -> SideScore:
        """The side's score if the deal ended now; final once it is over."""
        bids = [bid for bid in self.bids[side::2] if bid is not None]
        if len(bids) < 2:
            raise ValueError("a side has no score until both partners have bid")
        return score_side(bids, self.taken[side::2], self.bags[side], self.rules)

    @property
    def points(self) -> tuple[int, int]:
        return self.score(0).points, self.score(1).points

    def margin(self, side: int = 0) -> int:
        """The side's points minus the other side's."""
        return self.score(side).points - self.score(1 - side).points
