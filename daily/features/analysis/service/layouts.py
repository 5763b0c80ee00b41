"""Dealing the unseen cards so that they fit a position: every card played, and the bids as nearly as may be."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import chain
from typing import Any

import msgspec

from daily.bots import Level, choose
from daily.features.analysis.service.stepping import hand_as_dealt, own_plays, unseen
from daily.features.review.service.positions import PATIENCE_SECONDS
from daily.jobs import Lane, job
from daily.refusals import N_, NotReady, Refusal
from daily.site import Site
from daily.spades import (
    BLIND,
    KEEP,
    LOOK,
    NIL,
    Card,
    Deal,
    Hand,
    IllegalMove,
    Pass,
    Seat,
    Suit,
    View,
    sorted_hand,
    view_from_json,
    view_to_json,
)
from daily.spades.possible import can_deal, hand_sizes, have_passed, played_and_denied
from daily.table.codec import PackedDeal

_MOST_SWAPS = 1500
_AGAINST_THE_RULES = 100


@job("layout-2", Lane.PROMPT, keep=timedelta(minutes=1))
def lay_out(site: Site, seen: dict[str, Any], seed: int) -> bytes:
    view = view_from_json(seen)
    try:
        return msgspec.json.encode(PackedDeal.of(Layout(view, random.Random(seed)).deal()))
    except IllegalMove:
        return b"null"


def deal_that_fits(site: Site, view: View, seed: int) -> Deal:
    """Raises `NotReady`."""
    if (found := lay_out.answer(site, view_to_json(view), seed, patience=PATIENCE_SECONDS)) is None:
        raise NotReady(N_("The other cards are being dealt."))
    if found == b"null":
        raise Refusal(N_("No way was found to deal the other cards that fits those bids."))
    return msgspec.json.decode(found, type=PackedDeal).read()


class Layout:
    """Any deal that the plays allow, improved by swapping cards for as long as a bot would have bid otherwise."""

    def __init__(self, view: View, luck: random.Random) -> None:
        self._view, self._luck = view, luck
        self._known, self._denied = played_and_denied(view)
        self._known[Seat.SOUTH] += view.hand or ()
        if view.gave:
            self._known[Seat.NORTH] += view.partner_holds
        self._spare = [card for card in unseen(view) if card not in view.partner_holds]
        """In no hand. Once the cards are dealt, only two players leave any."""
        self._held: dict[Seat, list[Card]] = {seat: [] for seat in view.seating.seats}
        self._nil = next((seat for seat in have_passed(view) if seat.side), None)
        """The opponent who has passed cards for a Nil, and been passed as many."""
        luck.shuffle(self._spare)
        self._deal_at_random()
        self._fit_the_bids()

    def deal(self) -> Deal:
        """At the position. Raises `IllegalMove` if a bid that counts trumps could not be fitted."""
        view, hands = self._view, list(map(self._dealt, self._view.seating.seats))
        deal = Deal.start(
            self._piles(hands) if view.seating.draws else hands,
            view.dealer,
            scores=view.scores,
            bags=view.bags,
            target=view.target,
            deals_left=view.deals_left,
            blind_nil=BLIND in view.bids,
            rules=view.rules,
        )
        while deal.draws_left:
            deal = deal.after(KEEP)
        for seat in view.seating.in_turn(view.dealer):
            if (bid := view.bids[seat]) != BLIND and deal.blind_nil_on_offer(seat):
                deal = deal.after(LOOK)
            if bid is None:
                break
            deal = deal.after(bid)
        for seat in have_passed(view):
            own = {Seat.SOUTH: view.gave, Seat.NORTH: view.received}
            deal = deal.after(Pass(own[seat] if seat in own else self._given_by(seat)))
        return deal.after(*view.plays)

    def _deal_at_random(self) -> None:
        room = {seat: size - len(self._known[seat]) for seat, size in zip(Seat, hand_sizes(self._view), strict=False)}
        turns = [seat for seat in room for _ in range(room[seat])]
        for seat in self._luck.sample(turns, len(turns)):
            room[seat] -= 1
            allowed = (card for card in self._spare if card not in self._denied[seat])
            card = next(card for card in allowed if can_deal([*{*self._spare} - {card}], room, self._denied))
            self._spare.remove(card)
            self._held[seat].append(card)

    def _fit_the_bids(self) -> None:
        piles = [(seat, pile) for seat, pile in (*self._held.items(), (None, self._spare)) if pile]
        misfits = {seat: self._misfit(seat) for seat in (*self._held, None)}
        for _ in range(_MOST_SWAPS):
            if len(piles) < 2 or not any(misfits[seat] for seat, _ in piles):
                break
            (one, ones), (other, others) = self._luck.sample(piles, 2)
            here, there = self._luck.randrange(len(ones)), self._luck.randrange(len(others))
            if self._may_hold(one, others[there]) and self._may_hold(other, ones[here]):
                ones[here], others[there] = others[there], ones[here]
                changed = {one, other, *([Seat.WEST, Seat.EAST] if self._nil and self._view.rules.bids_trumps else [])}
                swapped = {seat: self._misfit(seat) for seat in changed}
                if sum(swapped.values()) <= sum(misfits[seat] for seat in changed):
                    misfits |= swapped
                else:
                    ones[here], others[there] = others[there], ones[here]

    def _may_hold(self, seat: Seat | None, card: Card) -> bool:
        return seat is None or card not in self._denied[seat]

    def _misfit(self, seat: Seat | None) -> int:
        view = self._view
        if seat is None or not isinstance(bid := view.bids[seat], int):
            return 0
        hand, order = self._dealt(seat), view.seating.in_turn(view.dealer)
        if view.rules.bidding == "mirror" or (view.rules.bids_trumps and bid != NIL):
            return _AGAINST_THE_RULES * abs(sum(card.suit is Suit.SPADES for card in hand) - bid)
        earlier = tuple(view.bids[each] if each in order[: order.index(seat)] else None for each in view.seating.seats)
        then = replace(view, seat=seat, hand=hand, bids=earlier, plays=(), passer=None)
        would = choose(Level.MEDIUM, replace(then, gave=(), received=(), discarded=()))
        assert isinstance(would, int)
        return abs(would - bid)

    def _dealt(self, seat: Seat) -> Hand:
        view, hand = self._view, {*self._known[seat], *self._held[seat]}
        if seat is Seat.SOUTH:
            return hand_as_dealt(view)
        if seat is Seat.NORTH and (view.gave or view.received):
            hand = hand.union(view.hand or (), own_plays(view)).difference(hand_as_dealt(view))
        if self._nil and seat.side:
            hand = hand.union(self._exchanged(seat)).difference(self._exchanged(seat.partner))
        return sorted_hand(hand)

    def _exchanged(self, seat: Seat) -> Hand:
        """The cards that an opponent was dealt and their partner ended with.

        That pass was not seen, so there are only as many as a bid that counts trumps needs.
        """
        assert self._nil
        if not self._view.rules.bids_trumps:
            return ()
        nils, covers = (sorted_hand((*self._known[at], *self._held[at])) for at in (self._nil, self._nil.partner))
        bid = self._view.bids[self._nil.partner]
        assert isinstance(bid, int)
        gained = sum(card.suit is Suit.SPADES for card in covers) - bid
        down = [card for card in covers if (card.suit is Suit.SPADES) == (gained > 0)]
        up = [card for card in nils if (card.suit is Suit.SPADES) != (gained > 0)]
        count = min(abs(gained), self._view.rules.nil_pass, len(down), len(up))
        return tuple(down if seat is self._nil else up)[:count]

    def _given_by(self, seat: Seat) -> Hand:
        """An opponent's pass, made up with cards that go to the partner and come back."""
        assert self._nil
        kept = [card for card in self._dealt(self._nil) if card not in self._exchanged(self._nil)]
        return (*self._exchanged(seat), *kept)[: self._view.rules.nil_pass]

    def _piles(self, hands: list[Hand]) -> Iterator[Hand]:
        """Two players' cards as they met them, had each kept every card on offer."""
        discards = iter([*self._view.discarded, *self._spare])
        return (tuple(chain.from_iterable((card, next(discards)) for card in hand)) for hand in hands)
