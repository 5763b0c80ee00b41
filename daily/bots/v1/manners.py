"""Vetoes: moves that a partner would call a blunder, whatever a search makes of them."""

from daily.bots.compiling import inlined, inner
from daily.bots.v1.counting import TRICK, nil_risk, trick_count
from daily.bots.v1.machine import Numbers, highest, lowest
from daily.bots.v1.masks import ALL_SPADES, JACK, SUIT, above, beating, below, either
from daily.bots.v1.position import (
    BIDS,
    LED,
    NEEDS,
    NILS,
    PLAYED,
    TURN,
    WINNER,
    WINNING,
    distinct_cards,
    on_nil,
    rival_cards,
    unseen_cards,
)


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
    if position[NILS] or needs < 2 or position[BIDS + seat] == 0 or not winners:
        return cards
    if winner == seat ^ 2 and position[BIDS + winner] > 0:
        if place == 3:
            return either(losers, 1 << lowest(winners))
        if not unseen_cards(position, hand) & above(position[WINNING]):
            return either(losers & ~ALL_SPADES, either(losers, cards))
    return losers | 1 << lowest(winners) if place == 3 else cards


@inner
def natural_card(position: Numbers, hand: int, card: int) -> int:
    """Which of a run of equals a person plays: the lowest, but the top when on Nil or leading honours."""
    stop = rival_cards(position, hand) & above(card)
    top = highest(hand & (below(lowest(stop)) if stop else above(card)) | 1 << card)
    if position[PLAYED] & 3:
        return top if on_nil(position, position[TURN]) and not beating(position[WINNING]) >> card & 1 else card
    return top if top & 15 >= JACK and not on_nil(position, position[TURN]) else card
