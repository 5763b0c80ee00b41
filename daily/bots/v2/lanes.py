"""Sets of cards as masks: a 16-bit lane for each suit, trumps first, with the suit's top card in the lane's first bit.

So a card's place in its lane is the number of cards above it, whatever the deck, and no mask is negative.
"""

from daily.bots.compiling import inlined, inner, shared
from daily.bots.v2.words import count, first, pick

LANE = TRUMPS = 0xFFFF
TOPS = 0x0001_0001_0001_0001
"""The top card of each suit."""
NOT_LAST = 0x7FFF * TOPS


@inlined
def suit_of(card: int) -> int:
    return LANE << (card & 48)


@inlined
def over(card: int) -> int:
    """The higher cards of the same suit."""
    return (1 << card) - (1 << (card & 48))


@inlined
def under(card: int) -> int:
    """The lower cards of the same suit."""
    return (0xFFFE << (card & 15) & LANE) << (card & 48)


@inlined
def prefer(cards: int, otherwise: int) -> int:
    return pick(cards != 0, cards, otherwise)


@inlined
def lowest_of_each_suit(cards: int) -> int:
    higher = cards >> 1 & NOT_LAST
    higher |= higher >> 1 & NOT_LAST
    higher |= higher >> 2 & 0x3FFF * TOPS
    higher |= higher >> 4 & 0x0FFF * TOPS
    return cards & ~(higher | higher >> 8 & 0x00FF * TOPS)


@inlined
def closed_up(card: int, live: int) -> int:
    """The card's place once every card but the ``live`` ones is taken out of its lane."""
    return (card & 48) + count(live & over(card))


@shared
def all_closed_up(cards: int, live: int) -> int:
    closed = 0
    while cards:
        closed |= 1 << closed_up(first(cards), live)
        cards &= cards - 1
    return closed


@inner
def opened_out(card: int, live: int) -> int:
    """The reverse of `closed_up`."""
    cards = live & suit_of(card)
    for _ in range(card & 15):
        cards &= cards - 1
    return first(cards)


@inner
def sure_trumps(held: int, against: int) -> int:
    """How many of these trumps win however the cards fall, given that each of the others can beat only one."""
    held, against, sure = held & TRUMPS, against & TRUMPS, 0
    while held:
        if first(against) < first(held):
            against &= against - 1
        else:
            sure += 1
        held &= held - 1
    return sure
