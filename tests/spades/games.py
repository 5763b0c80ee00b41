"""Deals to test the rules on."""

import random

from daily.spades import DECK, Deal, cards, shuffled_hands


def deal_with(*, dealer=3, **known):
    """A deal in which the named seats hold these cards, and the rest of the deck fills the hands in order."""
    hands = [list(cards(known.get(seat, ""))) for seat in ("south", "west", "north", "east")]
    rest = [card for card in DECK if all(card not in hand for hand in hands)]
    for hand in hands:
        while len(hand) < 13:
            hand.append(rest.pop(0))
    return Deal.start(hands, dealer)


def played_at_random(deal, rng):
    """Every state of the deal, to its end."""
    yield deal
    while not deal.over:
        yield (deal := deal.after(rng.choice(deal.legal[:5] if deal.bidding else deal.legal)))


def random_states(seed):
    rng = random.Random(seed)
    scores = rng.choice([(0, 0), (0, 150), (230, -40)])
    start = Deal.start(shuffled_hands(rng.randrange), rng.randrange(4), scores=scores, target=500, blind_nil=True)
    return list(played_at_random(start, rng))
