"""The reason for a bid. Internal."""

from daily.bots.reasons.hand_count import hand_count
from daily.bots.reasons.wording import Reason, because
from daily.spades import NIL, Card, Suit, View, is_nil

_SIDE_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)


def bid_reason(view: View, bid: int) -> Reason:
    hand = view.hand or ()
    suits = [sorted(card for card in hand if card.suit is suit) for suit in Suit]
    if bid == NIL:
        return _nil_reason(view, suits)
    count = hand_count(hand, view.rules)
    return (
        _rules_reason(view, suits, bid, count)
        or _table_reason(view, bid, count)
        or _hand_reason(view, suits, bid, count)
    )


def _rules_reason(view: View, suits: list[list[Card]], bid: int, count: int) -> Reason | None:
    """What house rules make of a number."""
    rules, partner = view.rules, view.seat.partner
    if rules.bidding == "mirror":
        return because("bid_trumps", bid=bid)
    if rules.bidding == "whiz":
        return because("bid_trumps_not_nil", bid=bid, card=_nil_danger(suits))
    if count < bid and bid > 1 and bid - 1 not in view.legal:
        return because("bid_minimum", minimum=rules.minimum_bid, bid=bid)
    if rules.ten_for_200 and view.contract(view.seat.side) + bid == 10:
        return because("bid_for_200", bid=bid)
    if rules.bidding == "suicide" and view.bids[partner] is None:
        return because("bid_forces_nil", seat=partner, bid=bid)
    return None


def _nil_danger(suits: list[list[Card]]) -> Card:
    """The card hardest to lose: the top spade, or the lowest of a suit that starts high."""
    lowest = [suits[suit][0] for suit in _SIDE_SUITS if suits[suit]]
    return max(suits[Suit.SPADES][-1:] + lowest, key=lambda card: card.rank)


def _nil_reason(view: View, suits: list[list[Card]]) -> Reason:
    spades, danger, partner_bid = suits[Suit.SPADES], _nil_danger(suits), view.bids[view.seat.partner]
    if len(view.legal) == 1:
        return because("nil_no_trumps") if view.rules.bids_trumps else because("nil_forced", seat=view.seat.partner)
    if view.rules.nil_pass and not is_nil(partner_bid):
        return because("nil_with_a_pass", card=danger, seat=view.seat.partner)
    if danger.rank < 11:
        if not spades:
            return because("nil_without_spades")
        if len(spades) < 4:
            return because("nil_with_low_spades", card=spades[-1])
    if isinstance(partner_bid, int) and partner_bid >= 4 and danger.rank < 13:
        return because("nil_with_cover", seat=view.seat.partner, bid=partner_bid)
    return because("nil_gamble", card=danger, points=view.rules.nil_points)


def _table_reason(view: View, bid: int, count: int) -> Reason | None:
    """What the score and the other bids say."""
    side, partner = view.seat.side, view.seat.partner
    ours, theirs = view.contract(side) + bid, view.contract(1 - side)
    if view.target is not None:
        if bid > count and theirs and view.scores[1 - side] + 10 * theirs >= view.target:
            return because("bid_to_stop_them", contract=theirs, bid=bid)
        if bid <= count + 1 and view.scores[side] + 10 * ours >= view.target:
            return because("bid_to_go_out", contract=ours, target=view.target)
    if is_nil(view.bids[partner]):
        return because(
            "bid_beside_counted_nil" if view.rules.nil_tricks == "count" else "bid_beside_nil", seat=partner, bid=bid
        )
    if bid == count + 1 and 10 * view.bags[side] >= 6 * view.rules.bag_limit > 0:
        return because("bid_up_for_bags", bags=view.bags[side], bid=bid)
    total = ours + theirs - bid
    if bid < count and total + count >= 13:
        return because("bid_down_for_table", total=total, bid=bid)
    return None


def _hand_reason(view: View, suits: list[list[Card]], bid: int, count: int) -> Reason:
    spades, danger = suits[Suit.SPADES], _nil_danger(suits)
    if bid == 1 and count <= 1 and danger.rank >= 9 and NIL in view.legal:
        return because("bid_least", card=danger)
    if bid == 1 and count == 0:
        return because("bid_weak")
    if bid != count:
        return because("bid_bold" if bid > count else "bid_careful", count=count, bid=bid)
    if len(spades) >= 5:
        return because("bid_long_spades", card=spades[-1], bid=bid)
    shortest = min(_SIDE_SUITS, key=lambda suit: len(suits[suit]))
    if len(suits[shortest]) <= 1 and len(spades) >= 2:
        return because("bid_short_suit", suit=shortest, bid=bid)
    return because("bid_high_cards", card=max(view.hand or (), key=lambda card: (card.rank, card.suit)), bid=bid)
