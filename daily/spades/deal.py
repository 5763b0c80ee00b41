"""One deal, from the first bid to the last card."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from daily.spades.cards import Card, Hand, Suit, sorted_hand
from daily.spades.errors import Foul, IllegalMove, ImpossibleDeal
from daily.spades.moves import BLIND, DRAWS, KEEP, LOOK, Bid, Draw, Move, Pass
from daily.spades.position import Position
from daily.spades.rules import STANDARD, Rules
from daily.spades.seatings import SEATINGS
from daily.spades.seats import SEATS, Seat
from daily.spades.tricks import Trick, TricksSoFar, breaks_spades, playable, strong_enough
from daily.spades.view import View


def shuffled_hands(below: Callable[[int], int], rules: Rules = STANDARD) -> tuple[Hand, ...]:
    """Each seat's cards by Fisher–Yates; ``below(n)`` draws evenly from 0 to n − 1, as `secrets.randbelow` does."""
    deck = list(rules.cards)
    for last in range(len(deck) - 1, 0, -1):
        pick = below(last + 1)
        deck[last], deck[pick] = deck[pick], deck[last]
    return SEATINGS[rules.seating].shares(deck)


@dataclass(frozen=True, kw_only=True)
class Deal(Position):
    """Every hand and the moves made so far. Make one with `start`; `after` gives the next."""

    hands: tuple[Hand, ...]
    """By seat, as dealt. Each of two players has the 26 cards that it meets in the draw, in order."""
    blind_nil: bool = False
    """Whether the match allows Blind Nil."""
    looked: frozenset[Seat] = frozenset()
    """Seats that have turned Blind Nil down."""
    passes: tuple[Pass, ...] = ()
    """What each of the `passers` has given so far."""
    draws: tuple[Draw, ...] = ()

    @classmethod
    def start(
        cls,
        hands: Iterable[Iterable[Card]],
        dealer: int,
        *,
        scores: Sequence[int] | None = None,
        bags: Sequence[int] | None = None,
        target: int | None = None,
        blind_nil: bool = False,
        rules: Rules = STANDARD,
        deals_left: int | None = None,
    ) -> Deal:
        seating, deck = SEATINGS[rules.seating], rules.cards
        size, sides = seating.size, len(seating.sides)
        scores, bags = ((0,) * sides if counts is None else tuple(counts) for counts in (scores, bags))
        dealt = tuple(seating.arranged(rules.as_played(hand)) for hand in hands)
        if [len(hand) for hand in dealt] != [len(deck) // size] * size or set().union(*dealt) != set(deck):
            raise ImpossibleDeal(f"the hands are not one deck dealt evenly to {size} seats")
        if dealer not in range(size):
            raise ImpossibleDeal(f"the dealer is a seat, 0 to {size - 1}")
        if len(scores) != sides or len(bags) != sides or not all(0 <= count <= rules.most_bags for count in bags):
            raise ImpossibleDeal(f"each of the {sides} sides has a score and 0 to {rules.most_bags} bags")
        if deals_left is not None and (target is not None or deals_left < 1):
            raise ImpossibleDeal("a match has a target or at least one deal left, and not both")
        return cls(
            hands=dealt,
            dealer=Seat(dealer),
            draws_left=seating.draws,
            bids=(None,) * size,
            scores=scores,
            bags=bags,
            target=target,
            deals_left=deals_left,
            blind_nil=blind_nil,
            rules=rules,
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, in order: ``deal.rewound().after(*deal.moves) == deal``."""
        bidding: list[Move] = []
        for seat in self.seating.in_turn(self.dealer):
            if seat in self.looked:
                bidding.append(LOOK)
            if (bid := self.bids[seat]) is not None:
                bidding.append(bid)
        return (*self.draws, *bidding, *self.passes, *self.plays)

    @property
    def movers(self) -> tuple[Seat, ...]:
        """The seat that made each of `moves`."""
        order = self.seating.in_turn(self.dealer)
        drawers = [order[turn % len(order)] for turn in range(len(self.draws))]
        bidders = [seat for seat in order for _ in range((seat in self.looked) + (self.bids[seat] is not None))]
        players = [seat for trick in (*self.tricks, self.trick) for seat, _ in trick.plays]
        return (*drawers, *bidders, *self.passers[: len(self.passes)], *players)

    def rewound(self, moves: int = 0) -> Deal:
        """The deal as it stood after that many moves."""
        start = replace(
            self,
            draws=(),
            draws_left=self.seating.draws,
            bids=(None,) * self.seating.size,
            looked=frozenset(),
            passes=(),
            passer=None,
            plays=(),
        )
        return start.after(*self.moves[:moves])

    def history(self) -> Iterator[tuple[View, Move]]:
        """Each move so far, with the view of the seat that made it."""
        deal = self.rewound()
        for move in self.moves:
            yield deal.view(), move
            deal = deal.after(move)

    def held(self, seat: int) -> Hand:
        return tuple(self._held(seat, set(self.plays)))

    def _held(self, seat: int, played: set[Card]) -> list[Card]:
        hand = self._hands_after_passing[seat] if self.passes else self.bid_on(seat)
        return [card for card in hand if card not in played]

    def bid_on(self, seat: int) -> Hand:
        """The seat's hand for the bidding: as dealt, or as drawn so far."""
        return sorted_hand(self._drawn(seat)[0]) if self.seating.draws else self.hands[seat]

    def _drawn(self, seat: int) -> tuple[Hand, Hand]:
        """The cards that the seat has kept, and those that it has discarded, in order."""
        kept, discarded, pile = [], [], iter(self.hands[seat])
        for draw in self.draws[seat == self.dealer :: 2]:
            offered, under = next(pile), next(pile)
            kept.append(offered if draw == KEEP else under)
            discarded.append(under if draw == KEEP else offered)
        return tuple(kept), tuple(discarded)

    @cached_property
    def _hands_after_passing(self) -> list[Hand]:
        hands = list(self.hands)
        for seat, given in zip(self.passers, self.passes, strict=False):
            hands[seat] = tuple(card for card in hands[seat] if card not in given.cards)
            hands[seat.partner] = sorted_hand((*hands[seat.partner], *given.cards))
        return hands

    def passed_by(self, seat: int) -> Hand:
        """The cards that the seat has given its partner."""
        passed = zip(self.passers, self.passes, strict=False)
        return next((given.cards for giver, given in passed if giver == seat), ())

    def blind_nil_on_offer(self, seat: Seat) -> bool:
        return self.blind_nil and self.bids[seat] is None and seat not in self.looked and self.allows_blind_nil(seat)

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default the seat whose turn it is."""
        seat = self._to_move() if seat is None else Seat(seat)
        view = View._assembled(
            seat=seat,
            hand=None if self.blind_nil_on_offer(seat) else self.held(seat),
            gave=self.passed_by(seat) if self.passes else (),
            received=self.passed_by(seat.partner) if self.passes else (),
            dealer=self.dealer,
            bids=self.bids,
            plays=self.plays,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
            deals_left=self.deals_left,
            rules=self.rules,
            passer=self.passer,
            seating=self.seating,
            _so_far=self._so_far,
        )
        return self._with_the_draw(view) if self.seating.draws else view

    def _with_the_draw(self, view: View) -> View:
        kept, discarded = self._drawn(view.seat)
        return replace(
            view,
            draws_left=self.draws_left,
            drawing=self.hands[view.seat][2 * len(kept)] if self.draws_left and self.turn is view.seat else None,
            discarded=discarded,
            last_kept=kept[-1] if kept and not any(bid is not None for bid in self.bids) else None,
            worked_out=self._so_far,
        )

    @property
    def legal(self) -> tuple[Move, ...]:
        return () if self.over else self.view().legal

    def after(self, *moves: Move) -> Deal:
        """The deal once these moves are made, each by the seat whose turn it is. Raises `IllegalMove`."""
        deal = self
        for made, move in enumerate(moves):
            if deal.draws_left:
                deal = deal._after_draw(move)
            elif None in deal.bids:
                deal = deal._after_bid(move)
            elif deal.passer is not None:
                deal = deal._after_pass(deal.passer, move)
            else:
                return deal._after_cards(moves[made:])
        return deal

    def _to_move(self) -> Seat:
        if (seat := self.turn) is None:
            raise IllegalMove(Foul.DEAL_OVER)
        return seat

    def _after_draw(self, move: Move) -> Deal:
        if move not in DRAWS:
            raise IllegalMove(Foul.DRAW_FIRST)
        draws = (*self.draws, DRAWS[DRAWS.index(move)])
        return replace(self, draws=draws, draws_left=self.draws_left - 1, worked_out=self._so_far)

    def _after_bid(self, bid: Move) -> Deal:
        if bid in DRAWS:
            raise IllegalMove(Foul.NO_DRAWING)
        if isinstance(bid, Card | Pass):
            raise IllegalMove(Foul.BID_FIRST)
        seat = self._to_move()
        on_offer = self.blind_nil_on_offer(seat)
        if on_offer != (bid in (BLIND, LOOK)):
            raise IllegalMove(Foul.BLIND_OR_LOOK if on_offer else Foul.NO_BLIND_NIL)
        if bid == LOOK:
            return replace(self, looked=self.looked | {seat})
        if bid != BLIND:
            if type(bid) is not int or bid not in self.seating.bids:
                raise IllegalMove(Foul.BID_OUT_OF_RANGE)
            if foul := self.rules.bid_foul(bid, self.bid_on(seat), self.earlier_partner_bid(seat)):
                raise IllegalMove(foul)
        bids = (*self.bids[:seat], bid, *self.bids[seat + 1 :])
        passer = next(iter(self.rules.passers(self.dealer, bids)), None)
        return self._moved_on(bids, self.passes, passer, self.plays, self._so_far)

    def _after_pass(self, seat: Seat, move: Move) -> Deal:
        if not isinstance(move, Pass):
            raise IllegalMove(Foul.PASS_FIRST if isinstance(move, Card) else _too_late(move))
        if not len(move.cards) == len(set(move.cards)) == self.rules.nil_pass:
            raise IllegalMove(Foul.PASS_COUNT)
        if not set(move.cards) <= set(self.held(seat)):
            raise IllegalMove(Foul.NOT_HELD)
        passes = (*self.passes, Pass(self.rules.as_played(move.cards)))
        passer = next(iter(self.passers[len(passes) :]), None)
        return self._moved_on(self.bids, passes, passer, self.plays, self._so_far)

    def _after_cards(self, moves: Sequence[Move]) -> Deal:
        # One pass with no deal made in between, since every request replays its game from the start.
        played, plays = set(self.plays), list(self.plays)
        seating, must_beat = self.seating, self.rules.must_beat
        size, last = seating.size, seating.plays
        hands = {seat: self._held(seat, played) for seat in (seating.seats if len(moves) > 1 else [self._to_move()])}
        tricks, broken, always = list(self.tricks), self.spades_broken, self.rules.spades_lead == "always"
        leader, trick = self.trick.leader, list(self.trick.cards)
        for move in moves:
            if len(plays) == last:
                raise IllegalMove(Foul.DEAL_OVER)
            if not isinstance(move, Card):
                raise IllegalMove(Foul.NO_PASSING if isinstance(move, Pass) else _too_late(move))
            hand, led = hands[SEATS[(leader + len(trick)) % size]], trick[0].suit if trick else None
            try:
                # The hand's own card, which may be a promoted deuce.
                card = hand.pop(hand.index(move))
            except ValueError:
                raise IllegalMove(Foul.NOT_HELD) from None
            if card.suit is not led:
                if card not in playable([*hand, card], led, broken or always):
                    raise IllegalMove(Foul.SPADES_UNBROKEN if led is None else Foul.FOLLOW_SUIT)
                broken = broken or (led is not None and breaks_spades(card, led))
            if must_beat and trick:
                _check_strength(card, hand, Trick(leader, tuple(trick), size))
            plays.append(card)
            trick.append(card)
            if len(trick) == size:
                tricks.append(Trick(leader, tuple(trick), size))
                leader, trick = tricks[-1].winner, []
        tricks_so_far = TricksSoFar(tuple(tricks), Trick(leader, tuple(trick), size), broken)
        return self._moved_on(self.bids, self.passes, None, tuple(plays), tricks_so_far)

    def _moved_on(
        self,
        bids: tuple[Bid | None, ...],
        passes: tuple[Pass, ...],
        passer: Seat | None,
        plays: Hand,
        known: TricksSoFar,
    ) -> Deal:
        return self._assembled(
            bids=bids,
            passes=passes,
            passer=passer,
            plays=plays,
            _so_far=known,
            seating=self.seating,
            looked=self.looked,
            draws=self.draws,
            hands=self.hands,
            dealer=self.dealer,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
            deals_left=self.deals_left,
            blind_nil=self.blind_nil,
            rules=self.rules,
        )


def _too_late(move: Move) -> Foul:
    return Foul.NO_DRAWING if move in DRAWS else Foul.BIDDING_OVER


def _check_strength(card: Card, others: Sequence[Card], trick: Trick) -> None:
    if card not in strong_enough([*others, card], trick):
        raise IllegalMove(Foul.MUST_BEAT if card.suit in (trick.led, Suit.SPADES) else Foul.MUST_TRUMP)
