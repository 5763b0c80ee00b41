"""What everyone at the table knows."""

from dataclasses import dataclass
from functools import cached_property

from daily.spades.cards import Card
from daily.spades.moves import Bid, is_nil
from daily.spades.scoring import SideScore, score_side
from daily.spades.seats import Seat
from daily.spades.tricks import Trick, breaks_spades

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
    """The match's target, or None for one deal scored by margin."""

    @property
    def bidding(self) -> bool:
        return None in self.bids

    @property
    def over(self) -> bool:
        return len(self.plays) == 52

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        tricks, leader = [], self.dealer.left
        for start in range(0, len(self.plays) - 3, 4):
            tricks.append(trick := Trick(leader, self.plays[start : start + 4]))
            leader = trick.winner
        return tuple(tricks)

    @cached_property
    def trick(self) -> Trick:
        """The trick being played, which has no cards until it is led."""
        leader = self.tricks[-1].winner if self.tricks else self.dealer.left
        return Trick(leader, self.plays[4 * len(self.tricks) :])

    @cached_property
    def taken(self) -> tuple[int, ...]:
        """Tricks taken, by seat."""
        winners = [trick.leader for trick in (*self.tricks, self.trick)[1:]]
        return tuple(winners.count(seat) for seat in Seat)

    @cached_property
    def spades_broken(self) -> bool:
        plays = self.plays
        return any(breaks_spades(card, plays[n - n % 4].suit) for n, card in enumerate(plays))

    @property
    def turn(self) -> Seat | None:
        """Who is to bid or play, or None once the deal is over."""
        if self.bidding:
            return self.dealer.after(5 - self.bids.count(None))
        return None if self.over else self.trick.leader.after(len(self.trick.cards))

    def contract(self, side: int) -> int:
        return sum(bid for bid in self.bids[side::2] if isinstance(bid, int))

    def needs(self, side: int) -> int:
        """Tricks that the side must still take to make its contract."""
        counted = sum(self.taken[seat] for seat in (side, side + 2) if not is_nil(self.bids[seat]))
        return max(0, self.contract(side) - counted)

    def trails_for_blind_nil(self, side: int) -> bool:
        return self.scores[1 - side] - self.scores[side] >= BLIND_NIL_DEFICIT

    def score(self, side: int) -> SideScore:
        """The side's score if the deal ended now; final once it is over."""
        bids = [bid for bid in self.bids[side::2] if bid is not None]
        if len(bids) < 2:
            raise ValueError("a side has no score until both partners have bid")
        return score_side(bids, self.taken[side::2], self.bags[side])

    @property
    def points(self) -> tuple[int, int]:
        return self.score(0).points, self.score(1).points

    def margin(self, side: int = 0) -> int:
        """The side's points minus the other side's."""
        return self.score(side).points - self.score(1 - side).points
