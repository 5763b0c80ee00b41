"""Moves made at a glance. The instinct is a search's first guess, and plays every seat of the deals it imagines."""

from daily.bots.compiling import inner, shared
from daily.bots.v2.bid_digits import (
    AUCTION,
    BID,
    BID_STAKES,
    BIDDER,
    HOLDING,
    auction_digits,
    bid_digits,
    holding_digits,
    size_up,
)
from daily.bots.v2.card_digits import (
    CARD,
    CARD_NETWORKS,
    CARDS,
    SIDE_SUIT,
    STAKES,
    SUIT,
    TABLE,
    card_digits,
    card_network,
    side_suit_digits,
    suit_digits,
    table_digits,
)
from daily.bots.v2.game import DECK, HANDS, LOOK, PLAYED, TO_BID, TURN, make_bid, make_move
from daily.bots.v2.lanes import LANE
from daily.bots.v2.network import LAYER, ONE, rating
from daily.bots.v2.sensible import sensible_bids, sensible_cards
from daily.bots.v2.words import Words, at, blank, first, most

POINT = ONE * ONE // 8
"""A rating of one point."""
CARD_NETWORK_SIZE = CARDS.rows * LAYER
BID_NETWORK = CARD_NETWORKS * CARD_NETWORK_SIZE
INSTINCT_SIZE = BID_NETWORK + BIDDER.rows * LAYER

add_table, add_stakes, add_side_suit = TABLE.adder(), STAKES.adder(), SIDE_SUIT.adder()
add_suit, add_card = SUIT.adder(), CARD.adder()
add_holding, add_auction, add_bid, add_bid_stakes = HOLDING.adder(), AUCTION.adder(), BID.adder(), BID_STAKES.adder()


@shared
def rate_bids(game: Words, weights: Words, bids: int, ratings: Words) -> int:
    """Fill in the rating of each bid in the mask, and give the best."""
    nothing, hand, layer, gate = blank(LAYER), blank(LAYER), blank(LAYER), blank(LAYER)
    network = at(weights, BID_NETWORK)
    tricks, risk = size_up(game)
    add_auction(network, auction_digits(game, tricks, risk), nothing, hand)
    for lane in range(0, 64, 16):
        add_holding(network, holding_digits(game[HANDS + game[TURN]], game[DECK], lane), hand, hand)
    best = -1 << 62
    while bids:
        bid = first(bids)
        bids &= bids - 1
        digits = bid_digits(game, tricks, risk, bid)
        add_bid(network, digits, hand, layer)
        add_bid_stakes(network, digits, nothing, gate)
        ratings[bid] = rating(layer, gate)
        best = most(best, ratings[bid] << 6 | bid)
    return best & 63


@shared
def rate_cards(game: Words, weights: Words, cards: int, ratings: Words) -> int:
    """Fill in the rating of each card in the mask, and give the best."""
    network, digits = at(weights, card_network(game) * CARD_NETWORK_SIZE), table_digits(game)
    table, gate, suit, layer = blank(LAYER), blank(LAYER), blank(LAYER), blank(LAYER)
    add_table(network, digits, table, table)
    add_stakes(network, digits, gate, gate)
    for lane in range(16, 64, 16):
        add_side_suit(network, side_suit_digits(game, lane), table, table)
    best = -1 << 62
    while cards:
        lane = first(cards) & 48
        ranks = cards >> lane & LANE
        cards ^= ranks << lane
        add_suit(network, suit_digits(game, lane), table, suit)
        while ranks:
            rank = first(ranks)
            ranks &= ranks - 1
            add_card(network, card_digits(game, lane, rank), suit, layer)
            ratings[lane + rank] = rated = rating(layer, gate)
            best = most(best, rated << 6 | lane + rank)
    return best & 63


@inner
def play_out(game: Words, weights: Words, move: int, ratings: Words) -> None:
    """Make the move and finish the deal, each seat seeing only its own hand. ``ratings`` is room for 64 words."""
    if game[TO_BID] == 0 or move != LOOK:
        make_move(game, move)
    while game[TO_BID]:
        make_bid(game, rate_bids(game, weights, sensible_bids(game, 2), ratings))
    while game[PLAYED] < 52:
        cards = sensible_cards(game)
        make_move(game, rate_cards(game, weights, cards, ratings) if cards & cards - 1 else first(cards))
