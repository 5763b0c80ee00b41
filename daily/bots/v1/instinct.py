"""Moves made at a glance by the fitted networks. They play out every imagined deal, and are a search's first guess."""

from daily.bots.compiling import inner, spliced
from daily.bots.v1.features import (
    BID_NETWORK,
    BID_ROWS,
    CARD_ROWS,
    HAND_ROWS,
    PLAY_ROWS,
    bid_features,
    card_features,
    hand_features,
    play_features,
    play_network,
    suit_features,
)
from daily.bots.v1.intrinsics import Numbers, Weights, lowest
from daily.bots.v1.masks import SUIT
from daily.bots.v1.network import move_rating, situation_layer
from daily.bots.v1.position import GONE, PLAYED, TURN, advance, place_bid
from daily.bots.v1.vetoes import sensible_bids, sensible_cards

_see_play, _rate_card = situation_layer(PLAY_ROWS), move_rating(CARD_ROWS)
_see_hand, _rate_bid = situation_layer(HAND_ROWS), move_rating(BID_ROWS)

_WORST = -(1 << 62)


@inner
def rate_bids(position: Numbers, hand: int, weights: Weights, bids: int, ratings: Numbers) -> int:
    """Fill ``ratings[bid]`` for each bid in the mask, and return the best."""
    situation = _see_hand(weights, BID_NETWORK, hand_features(position, hand))
    best = _WORST
    while bids:
        bid = lowest(bids)
        bids &= bids - 1
        ratings[bid] = _rate_bid(weights, BID_NETWORK, bid_features(position, hand, bid), situation)
        best = max(best, ratings[bid] << 6 | bid)
    return best & 63


@inner
def rate_cards(position: Numbers, hand: int, weights: Weights, cards: int, ratings: Numbers) -> int:
    """Fill ``ratings[card]`` for each card in the mask, and return the best."""
    network = play_network(position, hand)
    situation = _see_play(weights, network, play_features(position, hand))
    best = _WORST
    while cards:
        suit = lowest(cards) >> 4
        ranks, about_suit = cards >> (16 * suit) & SUIT, suit_features(position, hand, suit)
        cards ^= ranks << (16 * suit)
        while ranks:
            rank = lowest(ranks)
            ranks &= ranks - 1
            rating = _rate_card(weights, network, about_suit + card_features(position, hand, suit, rank), situation)
            ratings[16 * suit + rank] = rating
            best = max(best, rating << 6 | 16 * suit + rank)
    return best & 63


@spliced
def instinct_card(position: Numbers, hand: int, weights: Weights, ratings: Numbers) -> int:
    cards = sensible_cards(position, hand)
    return rate_cards(position, hand, weights, cards, ratings) if cards & (cards - 1) else lowest(cards)


@inner
def finish_by_instinct(position: Numbers, hands: Numbers, weights: Weights, ratings: Numbers) -> None:
    """Finish the deal in place, each seat seeing only its own hand. ``ratings`` is room for 64 numbers."""
    while position[PLAYED] < 0:
        hand = hands[position[TURN]]
        place_bid(position, rate_bids(position, hand, weights, sensible_bids(position, hand), ratings))
    while position[PLAYED] < 52:
        advance(position, instinct_card(position, hands[position[TURN]] & ~position[GONE], weights, ratings))
