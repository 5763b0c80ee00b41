"""Deals to test the rules on."""

import random

import pytest

from daily.spades import RULE_CHOICES, STANDARD, Deal, IllegalMove, Rules, cards, shuffled_hands


def foul(deal, *moves):
    with pytest.raises(IllegalMove) as refused:
        deal.after(*moves)
    return refused.value.foul


def deal_with(*, dealer=3, rules=STANDARD, **known):
    """A deal in which the named seats hold these cards, and the rest of the deck fills the hands in order."""
    hands = [list(cards(known.get(seat, ""))) for seat in ("south", "west", "north", "east")]
    rest = [card for card in rules.cards if all(card not in hand for hand in hands)]
    for hand in hands:
        while len(hand) < 13:
            hand.append(rest.pop(0))
    return Deal.start(hands, dealer, rules=rules)


def played_at_random(deal, rng):
    """Every state of the deal, to its end."""
    yield deal
    while not deal.over:
        yield (deal := deal.after(rng.choice(deal.legal[:5] if deal.bidding else deal.legal)))


def random_rules(rng):
    mix = {name: rng.choice(choices) for name, choices in RULE_CHOICES.items()}
    if mix["bidding"] in ("whiz", "mirror"):
        mix["minimum_bid"] = 0
    return Rules(**mix)


def random_states(seed, rules=STANDARD):
    rng = random.Random(seed)
    scores = rng.choice([(0, 0), (0, 150), (230, -40)])
    hands = shuffled_hands(rng.randrange, rules)
    start = Deal.start(hands, rng.randrange(4), scores=scores, target=500, blind_nil=True, rules=rules)
    return list(played_at_random(start, rng))
