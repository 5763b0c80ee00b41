"""Rules of thumb with card counting: Medium's whole game, and the conventional move that breaks a search's ties."""

from daily.bots.compiling import inner
from daily.bots.v1.counting import ROUNDING, TRICK, nil_risk, trick_count
from daily.bots.v1.intrinsics import Numbers, highest, lowest, size
from daily.bots.v1.masks import ALL_SPADES, SPADES, SUIT, above, beating, below, biggest, either, suit_of
from daily.bots.v1.position import (
    BIDS,
    LED,
    NEEDS,
    PLAYED,
    TARGET,
    TURN,
    WINNER,
    WINNING,
    bags_held,
    is_void,
    legal_cards,
    on_nil,
    tricks_left,
    unseen_cards,
)


@inner
def counted_bid(hand: int) -> int:
    return max(1, (trick_count(hand) + ROUNDING) // TRICK)


@inner
def rule_of_thumb_bid(position: Numbers, hand: int) -> int:
    partner = position[BIDS + (position[TURN] ^ 2)]
    if partner != 0 and trick_count(hand) < 3 * TRICK and nil_risk(hand) <= (20 if partner >= 4 else 17):
        return 0
    return int(max(1, min(counted_bid(hand), 13 - max(partner, 0))))


@inner
def _wants_tricks(position: Numbers) -> bool:
    side, left = position[TURN] & 1, tricks_left(position)
    ours, theirs = position[NEEDS + side], position[NEEDS + 1 - side]
    can_set = 0 < theirs <= left and left - theirs <= 2
    bags_are_free = position[TARGET] == 0 and bags_held(position, side) + left < 10
    return bool(ours > 0 or can_set or bags_are_free)


@inner
def _lead(position: Numbers, hand: int, legal: int, wants: bool) -> int:
    seat, unseen = position[TURN], unseen_cards(position, hand)
    best, best_merit = 0, -1000
    for suit in range(4):
        cards = legal & (SUIT << (16 * suit))
        if not cards:
            continue
        low, high, out = lowest(cards), highest(cards), size(unseen & (SUIT << (16 * suit)))
        trumps_out = suit != SPADES and (unseen & ALL_SPADES) != 0
        trumped = trumps_out and (out < 2 or is_void(position, seat + 1, suit) + is_void(position, seat + 3, suit) > 0)
        partner_out = is_void(position, seat + 2, suit)
        if on_nil(position, seat + 2):
            card, merit = high, 20 * partner_out - 3 * size(unseen & above(high)) - 2 * (suit == SPADES)
        elif on_nil(position, seat) or on_nil(position, seat + 1) or on_nil(position, seat + 3) or not wants:
            card, merit = low, min(size(unseen & above(low)), 3) - 3 * size(unseen & below(low)) - 40 * (out == 0)
            for other in (seat + 1, seat + 3):
                merit -= 20 * (on_nil(position, other) & is_void(position, other, suit))
        elif not unseen & above(high) and not trumped:
            card, merit = high, (40 + out if suit != SPADES else 30 * (size(cards) * 2 >= out))
        else:
            card, merit = low, 20 * (partner_out and trumps_out) - 25 * trumped - 15 * (suit == SPADES)
            merit += (4 - size(cards) if hand & ALL_SPADES else 0) - 6 * (size(unseen & above(high)) == 1)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


@inner
def _throw_low(hand: int, cards: int) -> int:
    """The card that will be missed least: a low one, and from a short suit rather than a long one."""
    cards = either(cards & ~ALL_SPADES, cards)
    best, best_cost = 0, 1000
    while cards:
        card = lowest(cards)
        cards &= ~suit_of(card)
        held = hand & suit_of(card)
        cost = (card & 15) + size(held) + (highest(held) & 15) // 2
        if cost < best_cost:
            best, best_cost = card, cost
    return best


@inner
def _follow(position: Numbers, hand: int, legal: int, wants: bool) -> int:
    seat, place, led, winning = position[TURN], position[PLAYED] & 3, position[LED], position[WINNING]
    unseen = unseen_cards(position, hand)
    winners = legal & beating(winning)
    losers = legal & ~winners
    follows = (legal >> (16 * led) & SUIT) != 0
    partner_holds = position[WINNER] == seat ^ 2
    if on_nil(position, seat):
        return biggest(losers) if losers else highest(legal) if place == 3 else lowest(legal)
    if not winners:
        covering = on_nil(position, seat + 2)
        return _throw_low(hand, legal) if wants or covering else biggest(legal)
    if on_nil(position, seat + 2):
        if partner_holds:
            return lowest(winners)
        if place == 1 and not is_void(position, seat + 2, led) and size(unseen & above(winning)) > 2:
            return highest(winners) if follows else lowest(winners)
        if place == 1 and follows and size(unseen & above(winning)) == 0:
            return lowest(legal)
    elif losers and on_nil(position, position[WINNER]) and position[NEEDS + (seat & 1)] < tricks_left(position):
        return biggest(losers)
    if not wants:
        return biggest(losers) if losers else highest(legal) if place == 3 else lowest(legal)
    threats = unseen & above(winning) if place < 3 and not is_void(position, seat + 1, led) else 0
    if partner_holds and position[BIDS + (seat ^ 2)] > 0 and (size(threats) < 2 or winning >> 4 != led):
        sure = winners & ~below(highest(threats)) if threats and follows else 0
        return lowest(sure) if sure else _throw_low(hand, either(losers, legal))
    if place == 3 or not follows or is_void(position, seat + 1, led):
        return lowest(winners)
    top = highest(winners)
    if place == 2 or not unseen & above(top):
        # The lowest card that is as good as the best one.
        under = unseen & below(top)
        return lowest(winners & above(highest(under))) if under else lowest(winners)
    return lowest(legal)


@inner
def rule_of_thumb_card(position: Numbers, hand: int) -> int:
    legal = legal_cards(position, hand)
    if not legal & (legal - 1):
        return lowest(legal)
    if position[PLAYED] & 3:
        return _follow(position, hand, legal, _wants_tricks(position))
    return _lead(position, hand, legal, _wants_tricks(position))


@inner
def rule_of_thumb_move(position: Numbers, hand: int) -> int:
    return rule_of_thumb_bid(position, hand) if position[PLAYED] < 0 else rule_of_thumb_card(position, hand)
