"""Whether advice on one position would be advice on another."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from math import comb

from daily.features.analysis.service.stepping import hand_as_dealt
from daily.spades import DECK, Card, View

_TOO_RARE = 1e-5
"""Hands that share more cards than strangers' do this often are taken for one: 10 of 13, 7 of 8, or all of 5."""
_SMALL = str.maketrans("23456789", "x" * 8)


def alike(asked: View, own: View) -> bool:
    """Changing a few cards, the small ones, the names of the side suits or the earlier tricks does not hide a hand."""
    # At Blind Nil or the draw there is no hand to compare, so any two such choices count as alike.
    if (asked.hand is None and own.hand is None) or (asked.draws_left and own.draws_left):
        return True
    if not (asked.hand and own.hand):
        return False
    asked_dealt, own_dealt, own_held = hand_as_dealt(asked), _codes(hand_as_dealt(own)), _codes(own.hand or ())
    for suits in map("".join, permutations("CDH")):
        dealt, held = _codes(asked_dealt, suits), _codes(asked.hand or (), suits)
        if (
            _share_too_many(dealt, own_dealt)
            or _share_too_many(held, own_held)
            or _without_small_ranks(dealt) == _without_small_ranks(own_dealt)
            or (held == own_held and _codes(asked.plays, suits) == _codes(own.plays))
        ):
            return True
    return False


def _codes(cards: Iterable[Card], side_suits: str = "CDH") -> set[str]:
    renamed = str.maketrans("CDH", side_suits)
    return {card.code.translate(renamed) for card in cards}


def _without_small_ranks(hand: set[str]) -> Counter[str]:
    return Counter(code.translate(_SMALL) for code in hand)


def _share_too_many(one: set[str], other: set[str]) -> bool:
    as_many = range(len(one & other), len(one) + 1)
    hands = sum(comb(len(other), shared) * comb(len(DECK) - len(other), len(one) - shared) for shared in as_many)
    return hands < _TOO_RARE * comb(len(DECK), len(one))
