"""The slopes that would bring the instinct's ratings of some moves nearer to what they turned out to be worth."""

import numpy as np

from daily.bots.compiling import inner
from daily.bots.v2 import bid_digits as b
from daily.bots.v2 import card_digits as c
from daily.bots.v2 import game as g
from daily.bots.v2 import instinct as i
from daily.bots.v2.network import LAYER
from daily.bots.v2.words import Words, at, blank, count, first
from training.v2.learning import SLOPE, Floats, pull, pusher

_push_table, _push_stakes, _push_side_suit = pusher(c.TABLE), pusher(c.STAKES), pusher(c.SIDE_SUIT)
_push_suit, _push_card = pusher(c.SUIT), pusher(c.CARD)
_push_holding, _push_auction, _push_bid, _push_bid_stakes = map(pusher, (b.HOLDING, b.AUCTION, b.BID, b.BID_STAKES))


@inner
def _teach_cards(game: Words, weights: Words, slopes: Words, cards: int, forces: Floats) -> None:
    start, digits = c.card_network(game) * i.CARD_NETWORK_SIZE, c.table_digits(game)
    network, slopes = at(weights, start), at(slopes, 2 * start)
    table, gate, layer, table_slope, gate_slope = blank(LAYER), blank(LAYER), blank(LAYER), blank(SLOPE), blank(SLOPE)
    i.add_table(network, digits, table, table)
    i.add_stakes(network, digits, gate, gate)
    for lane in range(16, 64, 16):
        i.add_side_suit(network, c.side_suit_digits(game, lane), table, table)
    while cards:
        card, slope = first(cards), blank(SLOPE)
        cards &= cards - 1
        suit, own = c.suit_digits(game, card & 48), c.card_digits(game, card & 48, card & 15)
        i.add_suit(network, suit, table, layer)
        i.add_card(network, own, layer, layer)
        pull(layer, gate, forces[card], slope, blank(SLOPE))
        pull(layer, gate, forces[card], table_slope, gate_slope)
        _push_suit(slopes, suit, slope)
        _push_card(slopes, own, slope)
    _push_table(slopes, digits, table_slope)
    _push_stakes(slopes, digits, gate_slope)
    for lane in range(16, 64, 16):
        _push_side_suit(slopes, c.side_suit_digits(game, lane), table_slope)


@inner
def _teach_bids(game: Words, weights: Words, slopes: Words, bids: int, forces: Floats) -> None:
    network, slopes, held = at(weights, i.BID_NETWORK), at(slopes, 2 * i.BID_NETWORK), game[g.HANDS + game[g.TURN]]
    hand, layer, hand_slope = blank(LAYER), blank(LAYER), blank(SLOPE)
    tricks, risk = b.size_up(game)
    auction = b.auction_digits(game, tricks, risk)
    i.add_auction(network, auction, hand, hand)
    for lane in range(0, 64, 16):
        i.add_holding(network, b.holding_digits(held, game[g.DECK], lane), hand, hand)
    while bids:
        bid, gate, slope, gate_slope = first(bids), blank(LAYER), blank(SLOPE), blank(SLOPE)
        bids &= bids - 1
        digits = b.bid_digits(game, tricks, risk, bid)
        i.add_bid(network, digits, hand, layer)
        i.add_bid_stakes(network, digits, gate, gate)
        pull(layer, gate, forces[bid], slope, gate_slope)
        pull(layer, gate, forces[bid], hand_slope, blank(SLOPE))
        _push_bid(slopes, digits, slope)
        _push_bid_stakes(slopes, digits, gate_slope)
    _push_auction(slopes, auction, hand_slope)
    for lane in range(0, 64, 16):
        _push_holding(slopes, b.holding_digits(held, game[g.DECK], lane), hand_slope)


@inner
def is_worth_trying(game: Words, behind: int) -> bool:
    """Whether to learn about a move that is rated this far behind the best: the closer, the more often."""
    close = (14.0 if game[g.TO_BID] else 4.0 if game[g.NILS] else 2.0) * i.POINT
    return bool(np.random.random() < 0.04 + 1 / (1 + (behind / close) ** 2))


@inner
def teach(game: Words, weights: Words, slopes: Words, moves: int, errors: Floats) -> None:
    """``errors[move]`` is in points. Only the differences between the moves count."""
    if count(moves) < 2:
        return
    mean, rest = 0.0, moves
    while rest:
        mean += errors[first(rest)] / count(moves)
        rest &= rest - 1
    for move in range(64):
        errors[move] = errors[move] - mean if moves >> move & 1 else 0
    if game[g.TO_BID]:
        _teach_bids(game, weights, slopes, moves, errors)
    else:
        _teach_cards(game, weights, slopes, moves, errors)
