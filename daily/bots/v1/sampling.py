"""Deals that fit what one seat knows, drawn by a Metropolis walk that passes cards among the three hidden hands."""

import numpy as np

from daily.bots.compiling import inner, spliced
from daily.bots.v1.clues import bid_cost, weigh_plays
from daily.bots.v1.intrinsics import Numbers, Weights, lowest, size
from daily.bots.v1.masks import SUIT
from daily.bots.v1.position import PLAYED, TURN, is_void, tricks_left, unseen_cards

# A walk is an array. It begins with the four hands, so it can be read as a deal.
_RANDOM = 4
_HOLDS = 5  # by seat: how many cards
_ALLOWED = 9  # by seat: the cards of the suits that it may still hold
_BID_COSTS = 13  # by seat: how badly its hand fits its bid
_CARDS = 17  # 16 for each seat: its hand as a list
_CARD_COSTS = 81  # 64 for each seat: how unlikely its plays make each card
WALK_SIZE = 337

_COST_LIMIT = 160
_ODDS = np.array([65536 * 15**cost // 16**cost for cost in range(_COST_LIMIT)] + [0], np.int32)
"""A unit of cost makes a deal 15/16 as likely."""


@inner
def _draw(walk: Numbers) -> int:
    """64 random bits: a counter, scrambled by multiplying and folding."""
    walk[_RANDOM] += 0x2545F4914F6CDD1D
    bits = walk[_RANDOM]
    bits = (bits ^ (bits >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    bits = (bits ^ (bits >> 29 & 0x7FFFFFFFF)) * 0x369DEA0F31A53F85
    return int(bits ^ (bits >> 32 & 0xFFFFFFFF))


@inner
def _can_be_dealt(walk: Numbers, cards: int) -> bool:
    """Hall's condition: every group of seats can fill its hands from the cards that it may hold."""
    for group in range(1, 16):
        room = allowed = 0
        for seat in range(4):
            if group >> seat & 1:
                room += walk[_HOLDS + seat] - size(walk[seat])
                allowed |= walk[_ALLOWED + seat]
        if size(cards & allowed) < room:
            return False
    return True


@inner
def deal_somehow(walk: Numbers, position: Numbers, hand: int) -> bool:
    """Put any deal that respects the known voids into a zeroed walk. False if there is none."""
    seat, place, cards = position[TURN], max(position[PLAYED], 0) & 3, unseen_cards(position, hand)
    for step in range(4):
        other = (seat + step) & 3
        walk[_HOLDS + other] = min(13, tricks_left(position)) - (step + place > 3)
        for suit in range(4):
            walk[_ALLOWED + other] |= (1 - is_void(position, other, suit)) * SUIT << (16 * suit)
    walk[seat] = hand
    if size(hand) != walk[_HOLDS + seat] or hand & ~walk[_ALLOWED + seat] or not _can_be_dealt(walk, cards):
        return False
    other = seat
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        for _ in range(4):
            other = (other + 1) & 3
            held = size(walk[other])
            if held < walk[_HOLDS + other] and walk[_ALLOWED + other] >> card & 1:
                walk[other] ^= 1 << card
                if _can_be_dealt(walk, cards):
                    walk[_CARDS + 16 * other + held] = card
                    break
                walk[other] ^= 1 << card
    return True


@inner
def shuffle(walk: Numbers, position: Numbers, weights: Weights, steps: int) -> None:
    """Offer that many exchanges: mostly swaps, but some among all three seats, or voids could trap the walk."""
    for _ in range(steps):
        bits = _draw(walk)
        start, way = (bits & 0xFFF) * 3 >> 12, 1 + (bits >> 12 & 1)
        first = (position[TURN] + 1 + start) & 3
        second = (position[TURN] + 1 + (start + way) % 3) & 3
        third = second if bits >> 13 & 7 else 6 - position[TURN] - first - second
        if walk[_HOLDS + first] * walk[_HOLDS + second] * walk[_HOLDS + third] == 0:
            continue
        at_first = _CARDS + 16 * first + ((bits >> 16 & 0x7FF) * walk[_HOLDS + first] >> 11)
        at_second = _CARDS + 16 * second + ((bits >> 27 & 0x7FF) * walk[_HOLDS + second] >> 11)
        at_third = _CARDS + 16 * third + ((bits >> 38 & 0x3FF) * walk[_HOLDS + third] >> 10)
        if third == second:
            at_third = at_second
        # The first seat's card goes to the second, the second's to the third and the third's to the first.
        one, two, three = walk[at_first], walk[at_second], walk[at_third]
        if not walk[_ALLOWED + second] >> one & walk[_ALLOWED + third] >> two & walk[_ALLOWED + first] >> three & 1:
            continue
        first_hand = walk[first] ^ 1 << one ^ 1 << three
        second_hand = walk[second] ^ 1 << two ^ 1 << one
        first_cost = bid_cost(position, first, first_hand, weights)
        second_cost = bid_cost(position, second, second_hand, weights)
        rise = first_cost + second_cost - walk[_BID_COSTS + first] - walk[_BID_COSTS + second]
        third_hand, third_cost = second_hand, second_cost
        if third != second:
            third_hand = walk[third] ^ 1 << three ^ 1 << two
            third_cost = bid_cost(position, third, third_hand, weights)
            rise += third_cost - walk[_BID_COSTS + third]
        rise += walk[_CARD_COSTS + 64 * second + one] - walk[_CARD_COSTS + 64 * first + one]
        rise += walk[_CARD_COSTS + 64 * third + two] - walk[_CARD_COSTS + 64 * second + two]
        rise += walk[_CARD_COSTS + 64 * first + three] - walk[_CARD_COSTS + 64 * third + three]
        if bits >> 48 & 0xFFFF < _ODDS[min(max(rise, 0), _COST_LIMIT)]:
            walk[at_third], walk[at_second], walk[at_first] = two, one, three
            walk[first], walk[second], walk[third] = first_hand, second_hand, third_hand
            walk[_BID_COSTS + first], walk[_BID_COSTS + second] = first_cost, second_cost
            walk[_BID_COSTS + third] = third_cost


@spliced
def begin_walk(walk: Numbers, position: Numbers, hand: int, weights: Weights) -> None:
    """Set a zeroed walk going for the seat to move, seeded by its cards and the trick's number alone."""
    walk[_RANDOM] = hand * 0x5851F42D4C957F2D + tricks_left(position)
    deal_somehow(walk, position, hand)
    weigh_plays(position, hand, weights, walk[_CARD_COSTS:])
    for seat in range(4):
        walk[_BID_COSTS + seat] = bid_cost(position, seat, walk[seat], weights)
    shuffle(walk, position, weights, 24 * size(hand))
