"""How a player sizes up thirteen cards: the tricks that they are worth, and how risky a Nil would be."""

from daily.bots.compiling import inner, shared
from daily.bots.v2.lanes import LANE, TRUMPS, sure_trumps, under
from daily.bots.v2.words import count, last, least, most, pick

TRICK = 10
"""Counts are in tenths of a trick."""


@shared
def trick_count(hand: int, deck: int) -> int:
    trumps, extra = count(hand & TRUMPS), count(deck & TRUMPS) - 13
    honours = ruffs = 0
    for lane in range(16, 64, 16):
        cards = hand >> lane & LANE
        length = count(cards)
        honours += (cards & 1) * pick(length < 6, 10, 8)
        honours += (cards >> 1 & 1) * pick(length == 1, 2, pick(length < 5, 7 + (cards & 1), 4))
        honours += (cards >> 2 & 1) * pick(1 < length < 5, least(length, 3) + 2 * (cards & 3 > 0) - 1, 1)
        ruffs += most(10 - 4 * length, 0)
    total = honours * (20 - extra) // 20 + least(ruffs, 5 * most(trumps - 1, 0))
    for place in range(5):
        # An honour needs as many small trumps beside it as there are higher ones out.
        total += (hand >> place & 1) * pick(trumps > place, 10 - place * (place + 1) // 3 - place // 2, 5 - place)
    total += most(8 * trumps - 28 - 2 * extra, 0) + 2 * most(trumps - 5, 0)
    return least(most(total, TRICK * sure_trumps(hand, deck & ~hand)), 13 * TRICK)


@inner
def nil_risk(hand: int, deck: int) -> int:
    """0 for a hand that can duck everything. At about 20, a Nil is an even chance."""
    risk = 60 * sure_trumps(hand, deck & ~hand)
    for lane in range(0, 64, 16):
        cards, guards = hand & LANE << lane, 0
        risk -= 2 * most(2 - count(cards), 0) * (lane > 0)
        while cards:
            card = last(cards)
            cards ^= 1 << card
            lower = count(deck & under(card))
            if lane:
                exposed = most(lower - 2 - 3 * guards, 0)
                risk += exposed * (exposed + 1) // 4
            else:
                risk += 30 // (card * card // 2 + 2) + most(lower - 5, 0) // 2 + 9 * (guards > 2) + (guards == 2)
            guards += 1
    return most(risk, 0)
