"""Vetoes: moves that a partner would call a blunder, whatever a search makes of them."""

from daily.bots.compiling import inlined, inner
from daily.bots.v1.counting import TRICK, nil_risk, trick_count
from daily.bots.v1.intrinsics import Numbers, highest, lowest, size
from daily.bots.v1.masks import ALL_SPADES, JACK, SUIT, TWOS, above, beating, below, either
from daily.bots.v1.position import (
    BAGS,
    BIDS,
    LED,
    NEEDS,
    NILS,
    PLAYED,
    TARGET,
    TURN,
    WINNER,
    WINNING,
    distinct_cards,
    is_void,
    on_nil,
    rival_cards,
    unseen_cards,
)

_ABOVE_ACES = TWOS << 13


@inner
def sensible_bids(position: Numbers, hand: int) -> int:
    """A mask of the bids within two of the hand's count, and Nil unless it is hopeless or the side's second."""
    partner = position[BIDS + (position[TURN] ^ 2)]
    most = max(1, 13 - max(partner, 0))
    near = 31 << min(trick_count(hand) // TRICK, most) >> 2
    return int(near & ((2 << most) - 2) | (partner != 0 and nil_risk(hand) < 64))


@inlined
def sensible_cards(position: Numbers, hand: int) -> int:
    """The distinct legal cards that are not plain blunders; never none."""
    cards, seat, place = distinct_cards(position, hand), position[TURN], position[PLAYED] & 3
    if place == 0:
        return cards
    winner, needs = position[WINNER], position[NEEDS + (seat & 1)]
    winners = cards & beating(position[WINNING])
    losers = cards & ~winners
    follows = cards >> (16 * position[LED]) & SUIT
    if on_nil(position, seat):
        return 1 << highest(losers) if losers and follows else either(losers, cards)
    if on_nil(position, winner):
        if winner == seat ^ 2:
            return either(winners, cards)
        if needs <= 0 and (place == 3 or not on_nil(position, seat + 2)):
            return either(losers, cards)
    # With no bags to fear, or far from the contract, a trick is always welcome and a high card always worth keeping.
    greedy = needs > 2 or (position[TARGET] == 0 and max(position[BAGS], position[BAGS + 1]) < 4)
    if position[NILS] or position[BIDS + seat] == 0 or not (greedy or needs == 2):
        return cards
    if greedy:
        # The lowest of each suit.
        losers &= ~((losers | _ABOVE_ACES) - TWOS)
    if winner == seat ^ 2 and position[BIDS + winner] > 0:
        if place == 3:
            return either(losers, winners & -winners)
        if not unseen_cards(position, hand) & above(position[WINNING]):
            return either(losers & ~ALL_SPADES, either(losers, winners))
    elif place == 3 and winners and greedy and position[BIDS + winner] > 0:
        return winners & -winners
    return losers | (winners & -winners if place == 3 else winners)


@inner
def covering_leads(position: Numbers, hand: int, cards: int) -> int:
    """Beside a partner's Nil, no very low lead that the partner must follow while there is a high one."""
    unseen, rest, low, high = unseen_cards(position, hand), cards, 0, 0
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        higher = size(unseen & above(card)) * (1 - is_void(position, position[TURN] + 2, card >> 4))
        low |= (higher > 5) << card
        high |= (higher < 3) << card
    return cards & ~low if high else cards


@inner
def natural_card(position: Numbers, hand: int, card: int) -> int:
    """Which of a run of equals a person plays: the lowest, but the top when on Nil or leading honours."""
    stop = rival_cards(position, hand) & above(card)
    top = highest(hand & (below(lowest(stop)) if stop else above(card)) | 1 << card)
    if position[PLAYED] & 3:
        return top if on_nil(position, position[TURN]) and not beating(position[WINNING]) >> card & 1 else card
    return top if top & 15 >= JACK and not on_nil(position, position[TURN]) else card
