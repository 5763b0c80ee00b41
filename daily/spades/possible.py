"""Whether any legal deal leads to a view."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from daily.spades.cards import Card, Hand, Suit
from daily.spades.errors import ImpossibleView
from daily.spades.moves import BLIND, NIL, is_nil
from daily.spades.seats import Seat
from daily.spades.tricks import breaks_spades
from daily.spades.view import View


def check_view(view: View) -> None:
    """Raises `ImpossibleView`, with the reason."""
    _check_order(view)
    holds = _hand_sizes(view)
    played, lacks = played_and_lacking(view)
    if view.hand is not None:
        _check_hand(view, view.hand, holds[view.seat] - len(played[view.seat]), lacks[view.seat])
    dealt = _dealt(view, {*(view.hand or ()), *played[view.seat]})
    _check_bids(view, dealt)
    if view.hand is not None:
        _check_unseen(view, holds, played, lacks)


def _check_order(view: View) -> None:
    waiting = [view.bids[view.dealer.after(place)] is None for place in range(1, 5)]
    if waiting != sorted(waiting):
        raise ImpossibleView("the bids were not made in turn, starting left of the dealer")
    if view.bidding and view.plays:
        raise ImpossibleView("a card was played before the bidding was over")
    if view.hand is None and not (view.bids[view.seat] is None and view.allows_blind_nil(view.seat)):
        raise ImpossibleView(
            "hand is null only before the bid of a seat whose side trails by 100 or more, and that may bid Blind Nil"
        )
    if view.passer is not None and (view.plays or view.passer not in view.passers):
        raise ImpossibleView(f"seat {view.passer:d} has no cards to pass now")


def _have_passed(view: View) -> Sequence[Seat]:
    return view.passers if view.passer is None else view.passers[: view.passers.index(view.passer)]


def _hand_sizes(view: View) -> list[int]:
    """By seat, after the passes so far and before any play."""
    passed, count = _have_passed(view), view.rules.nil_pass
    for name, cards, giver in (("gave", view.gave, view.seat), ("received", view.received, view.seat.partner)):
        if not len(cards) == len(set(cards)) == count * (giver in passed):
            raise ImpossibleView(f"{name} should have {count * (giver in passed)} different cards")
    return [13 + count * ((seat.partner in passed) - (seat in passed)) for seat in Seat]


def played_and_lacking(view: View) -> tuple[list[list[Card]], list[set[Suit]]]:
    """By seat, the cards that it has played and the suits that they show it to lack."""
    played: list[list[Card]] = [[] for _ in Seat]
    lacks: list[set[Suit]] = [set() for _ in Seat]
    may_lead_spades = view.rules.spades_lead == "always"
    for trick in (*view.tricks, view.trick):
        for seat, card in trick.plays:
            led = trick.cards[0].suit
            if card.suit in lacks[seat]:
                raise ImpossibleView(f"seat {seat:d} played {card} after showing that it had none of that suit")
            if card.suit is not led:
                lacks[seat].add(led)
            elif seat == trick.leader and led is Suit.SPADES and not may_lead_spades:
                lacks[seat].update((Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS))
            may_lead_spades = may_lead_spades or breaks_spades(card, led)
            played[seat].append(card)
    return played, lacks


def _check_hand(view: View, hand: Hand, size: int, lacks: set[Suit]) -> None:
    seen = {*hand, *view.plays}
    if len(seen) != len(hand) + len(view.plays):
        raise ImpossibleView("a card appears twice")
    if strays := seen.union(view.gave, view.received).difference(view.rules.cards):
        raise ImpossibleView(f"{min(strays)} is not in the {view.rules.deck} deck")
    if len(hand) != size:
        raise ImpossibleView(f"the hand should have {size} cards, not {len(hand)}")
    if any(card.suit in lacks for card in hand):
        raise ImpossibleView("the hand holds a suit that its own plays have denied")


def _dealt(view: View, hand: set[Card]) -> Hand:
    """The seat's cards as dealt: its passes undone, the later one first."""
    undoing = [(view.received, False), (view.gave, True)]
    for cards, was_given in undoing if is_nil(view.bids[view.seat]) else undoing[::-1]:
        if any((card in hand) == was_given for card in cards):
            raise ImpossibleView("gave and received do not fit the hand")
        hand = hand.symmetric_difference(cards)
    return tuple(hand)


def _check_bids(view: View, dealt: Hand) -> None:
    for place in range(1, 5):
        seat = view.dealer.after(place)
        bid, earlier = view.bids[seat], view.bids[seat.partner] if place > 2 else None
        if bid == BLIND and not view.allows_blind_nil(seat):
            why = "the rules forbid it" if view.trails_for_blind_nil(seat.side) else "its side does not trail by 100"
            raise ImpossibleView(f"seat {seat:d} could not bid Blind Nil: {why}")
        # Whether the others hold the trumps that they bid is a question about the unseen cards.
        can_tell = seat is view.seat or not view.rules.bids_trumps
        if isinstance(bid, int) and can_tell and (foul := view.rules.bid_foul(bid, dealt, earlier)):
            raise ImpossibleView(f"seat {seat:d} could not bid {bid}: {foul}")


def _check_unseen(view: View, holds: list[int], played: list[list[Card]], lacks: list[set[Suit]]) -> None:
    partner, others = view.seat.partner, [seat for seat in Seat if seat is not view.seat]
    if any(card in played[seat] for seat in (view.seat.left, partner.left) for card in view.gave):
        raise ImpossibleView("an opponent played a card that was passed to the partner")
    placed = [
        [*cards, *view.partner_holds] if seat is partner else cards for seat, cards in zip(Seat, played, strict=True)
    ]
    room = {seat: holds[seat] - len(placed[seat]) for seat in others}
    if room[partner] < 0 or any(card.suit in lacks[partner] for card in view.partner_holds):
        raise ImpossibleView("the partner's plays deny a card that it was passed")
    seen = {*(view.hand or ()), *view.plays, *view.partner_holds}
    unseen = [card for card in view.rules.cards if card not in seen]
    if not _can_deal(unseen, room, lacks):
        raise ImpossibleView("the unseen cards cannot be dealt to fit the suits that the seats have run out of")
    if view.rules.bids_trumps:
        plain = [card for card in unseen if card.suit is not Suit.SPADES]
        for trumps in _shares(len(unseen) - len(plain), room, lacks):
            totals = {seat: trumps[seat] + _trumps(placed[seat]) for seat in others}
            if _fits_bids(view, totals) and _can_deal(plain, {seat: room[seat] - trumps[seat] for seat in room}, lacks):
                return
        raise ImpossibleView("the trumps cannot be dealt to fit the numbers that were bid")


def _can_deal(cards: list[Card], room: dict[Seat, int], lacks: list[set[Suit]]) -> bool:
    """Hall's condition: the cards can be dealt if every group of seats has enough that it may hold."""
    return all(
        sum(any(card.suit not in lacks[seat] for seat in group) for card in cards) >= sum(map(room.__getitem__, group))
        for size in (1, 2, 3)
        for group in combinations(room, size)
    )


def _shares(trumps: int, room: dict[Seat, int], lacks: list[set[Suit]]) -> Iterator[dict[Seat, int]]:
    """Each way to share out that many unseen trumps."""
    ranges = [range(1 if Suit.SPADES in lacks[seat] else space + 1) for seat, space in room.items()]
    return (dict(zip(room, counts, strict=True)) for counts in product(*ranges) if sum(counts) == trumps)


def _fits_bids(view: View, trumps: dict[Seat, int]) -> bool:
    """Whether seats with that many trumps, held or played, could have been dealt as many as they bid."""

    def fits(seat: Seat, dealt: int) -> bool:
        bid = view.bids[seat]
        return 0 <= dealt <= 13 and (bid in (None, dealt) or (bid == NIL and view.rules.bidding == "whiz"))

    partner, left, right = view.seat.partner, view.seat.left, view.seat.partner.left
    passed, most = _have_passed(view), view.rules.nil_pass
    gains = range(-most * (left in passed), most * (right in passed) + 1)
    return fits(partner, trumps[partner] - _trumps(view.gave) + _trumps(view.received)) and any(
        fits(left, trumps[left] - gain) and fits(right, trumps[right] + gain) for gain in gains
    )


def _trumps(cards: Sequence[Card]) -> int:
    return sum(card.suit is Suit.SPADES for card in cards)
