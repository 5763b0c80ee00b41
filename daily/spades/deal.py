"""One deal, from the first bid to the last card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from daily.spades.cards import DECK, Card, Hand, sorted_hand
from daily.spades.errors import Foul, IllegalMove, ImpossibleDeal
from daily.spades.moves import BIDS, BLIND, LOOK, Move
from daily.spades.position import Position
from daily.spades.scoring import BAG_LIMIT
from daily.spades.seats import Seat
from daily.spades.tricks import Trick, breaks_spades, playable
from daily.spades.view import View


def shuffled_hands(below: Callable[[int], int]) -> tuple[Hand, ...]:
    """Four hands by Fisher–Yates; ``below(n)`` draws evenly from 0 to n − 1, as `secrets.randbelow` does."""
    deck = list(DECK)
    for last in range(51, 0, -1):
        pick = below(last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]
    return tuple(sorted_hand(deck[start : start + 13]) for start in range(0, 52, 13))


@dataclass(frozen=True, kw_only=True)
class Deal(Position):
    """All four hands and the moves made so far. Make one with `start`; `after` gives the next."""

    hands: tuple[Hand, ...]
    """By seat, as dealt."""
    blind_nil: bool = False
    """Whether the match allows Blind Nil."""
    looked: frozenset[Seat] = frozenset()
    """Seats that have turned Blind Nil down."""

    @classmethod
    def start(
        cls,
        hands: Iterable[Iterable[Card]],
        dealer: int,
        *,
        scores: Sequence[int] = (0, 0),
        bags: Sequence[int] = (0, 0),
        target: int | None = None,
        blind_nil: bool = False,
    ) -> Deal:
        dealt = tuple(sorted_hand(hand) for hand in hands)
        if [len(hand) for hand in dealt] != [13] * 4 or len(set().union(*dealt)) != 52:
            raise ImpossibleDeal("the hands are not one deck dealt evenly to four seats")
        if dealer not in range(4):
            raise ImpossibleDeal("the dealer is a seat, 0 to 3")
        if len(scores) != 2 or len(bags) != 2 or not all(0 <= count < BAG_LIMIT for count in bags):
            raise ImpossibleDeal("each of the two sides has a score and 0 to 9 bags")
        return cls(
            hands=dealt, dealer=Seat(dealer), scores=tuple(scores), bags=tuple(bags), target=target, blind_nil=blind_nil
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, in order: ``deal.rewound().after(*deal.moves) == deal``."""
        bidding: list[Move] = []
        for seat in map(self.dealer.after, range(1, 5)):
            if seat in self.looked:
                bidding.append(LOOK)
            if (bid := self.bids[seat]) is not None:
                bidding.append(bid)
        return (*bidding, *self.plays)

    def rewound(self, moves: int = 0) -> Deal:
        """The deal as it stood after that many moves."""
        return replace(self, bids=(None,) * 4, plays=(), looked=frozenset()).after(*self.moves[:moves])

    def history(self) -> Iterator[tuple[View, Move]]:
        """Each move so far, with the view of the seat that made it."""
        deal = self.rewound()
        for move in self.moves:
            yield deal.view(), move
            deal = deal.after(move)

    def held(self, seat: int) -> Hand:
        return tuple(self._held[seat])

    @cached_property
    def _held(self) -> list[list[Card]]:
        played = set(self.plays)
        return [[card for card in hand if card not in played] for hand in self.hands]

    def blind_nil_on_offer(self, seat: Seat) -> bool:
        undecided = self.bids[seat] is None and seat not in self.looked
        return self.blind_nil and undecided and self.trails_for_blind_nil(seat.side)

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default the seat whose turn it is."""
        seat = self._to_move() if seat is None else Seat(seat)
        hand = None if self.blind_nil_on_offer(seat) else self.held(seat)
        view = View(
            seat=seat,
            hand=hand,
            dealer=self.dealer,
            bids=self.bids,
            plays=self.plays,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
        )
        # Worked out once for the deal, rather than again for each seat that looks at it.
        vars(view).update(tricks=self.tricks, trick=self.trick, spades_broken=self.spades_broken)
        return view

    @property
    def legal(self) -> tuple[Move, ...]:
        return () if self.over else self.view().legal

    def after(self, *moves: Move) -> Deal:
        """The deal once these moves are made, each by the seat whose turn it is. Raises `IllegalMove`."""
        if not self.bidding and moves:
            return self._after_cards(moves)
        deal = self
        bids = tuple(takewhile(lambda move: not isinstance(move, Card), moves))
        for bid in bids:
            deal = deal._after_bid(bid)
        return deal._after_cards(moves[len(bids) :]) if len(moves) > len(bids) else deal

    def _to_move(self) -> Seat:
        if (seat := self.turn) is None:
            raise IllegalMove(Foul.DEAL_OVER)
        return seat

    def _after_bid(self, bid: Move) -> Deal:
        seat = self._to_move()
        if not self.bidding:
            raise IllegalMove(Foul.BIDDING_OVER)
        on_offer = self.blind_nil_on_offer(seat)
        if on_offer != (bid in (BLIND, LOOK)):
            raise IllegalMove(Foul.BLIND_OR_LOOK if on_offer else Foul.NO_BLIND_NIL)
        if bid == LOOK:
            return replace(self, looked=self.looked | {seat})
        if bid == BLIND or (type(bid) is int and bid in BIDS):
            return replace(self, bids=(*self.bids[:seat], bid, *self.bids[seat + 1 :]))
        raise IllegalMove(Foul.BID_OUT_OF_RANGE)

    def _after_cards(self, moves: Sequence[Move]) -> Deal:
        # One pass with no deal made in between, since every request replays its game from the start.
        if self.bidding:
            raise IllegalMove(Foul.BID_FIRST)
        hands = [hand.copy() for hand in self._held]
        plays, tricks, broken = list(self.plays), list(self.tricks), self.spades_broken
        leader, trick = self.trick.leader, list(self.trick.cards)
        for card in moves:
            if len(plays) == 52:
                raise IllegalMove(Foul.DEAL_OVER)
            if not isinstance(card, Card):
                raise IllegalMove(Foul.BIDDING_OVER)
            hand, led = hands[(leader + len(trick)) % 4], trick[0].suit if trick else None
            if card not in hand:
                raise IllegalMove(Foul.NOT_HELD)
            if card.suit is not led:
                if card not in playable(hand, led, broken):
                    raise IllegalMove(Foul.SPADES_UNBROKEN if led is None else Foul.FOLLOW_SUIT)
                broken = broken or (led is not None and breaks_spades(card, led))
            hand.remove(card)
            plays.append(card)
            trick.append(card)
            if len(trick) == 4:
                tricks.append(Trick(leader, tuple(trick)))
                leader, trick = tricks[-1].winner, []
        # What `replace` makes, but quicker, and with what has just been worked out kept.
        deal = object.__new__(type(self))
        known = vars(deal)
        known.update({name: getattr(self, name) for name in self.__dataclass_fields__}, plays=tuple(plays))
        known.update(tricks=tuple(tricks), trick=Trick(leader, tuple(trick)), spades_broken=broken, _held=hands)
        return deal
