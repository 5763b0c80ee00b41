"""Which cards a hand counts as tricks, as a player would count them, in any deck. Internal."""

from collections.abc import Iterator
from typing import NamedTuple

from daily.spades import SEATINGS, Card, Hand, Rules, Suit

LIKELY = 8
"""In sixteenths of a trick, as are all worths here."""

_POSSIBLE = 4
# Rows are a suit's top cards, from its best down; columns are 1 to 6 or more cards held.
_SIDE_HONOURS = ((15, 15, 15, 15, 14, 12), (3, 11, 12, 11, 9, 5), (0, 3, 6, 4, 2, 1))
_TRUMP_HONOURS = ((16, 16, 16, 16, 16, 16), (6, 14, 14, 14, 14, 14), (3, 6, 10, 11, 12, 13), (2, 3, 5, 7, 9, 11))
# By the number of side cards held: the first ruff, and the second.
_RUFFS = {0: (14, 10), 1: (11, 6), 2: (6,)}
_FIRST_LONG_TRUMP, _LONG_TRUMP = 9, 14


class Counted(NamedTuple):
    card: Card
    worth: int
    long: bool = False
    """A small trump that should outlast the others'."""
    ruffs: Suit | None = None
    """For a small trump: the short suit that it is to trump."""


def hand_count(hand: Hand, rules: Rules) -> list[Counted]:
    """The cards that may well take a trick, the likeliest first."""
    found = [each for suit in Suit for each in _honours(hand, rules, suit) if each.worth >= _POSSIBLE]
    trumps = sorted(card for card in hand if card.suit is Suit.SPADES)
    small = [card for card in trumps if all(card is not each.card or each.worth < LIKELY for each in found)]
    # A fourth trump is long, unless the deck has so many that most hands hold four.
    longs = len(trumps) - (3 if rules.deck == "standard" else 4) + _fewer_rivals(rules)
    uses = [(_LONG_TRUMP if place else _FIRST_LONG_TRUMP, True, None) for place in range(longs)]
    ruffs = [(worth, False, suit) for suit in Suit if suit is not Suit.SPADES for worth in _ruffs(hand, suit)]
    for card, (worth, long, suit) in zip(small, sorted([*uses, *ruffs], key=lambda use: -use[0]), strict=False):
        if all(each.card is not card or each.worth < worth for each in found):
            found = [*(each for each in found if each.card is not card), Counted(card, worth, long, suit)]
    # Whatever each trump is counted for, a player who counts two of them points at the highest two.
    ranked = sorted(found, key=lambda each: (-each.worth, each.card.suit is not Suit.SPADES, -each.card.rank))
    return [each._replace(card=trumps.pop()) if each.card.suit is Suit.SPADES else each for each in ranked]


def _fewer_rivals(rules: Rules) -> int:
    """1 at a table of two or three, where each card does about as well as the next higher one does among four."""
    return int(SEATINGS[rules.seating].size < 4)


def _ruffs(hand: Hand, suit: Suit) -> tuple[int, ...]:
    return _RUFFS.get(sum(card.suit is suit for card in hand), ())


def _honours(hand: Hand, rules: Rules, suit: Suit) -> Iterator[Counted]:
    from_the_top = [card for card in reversed(rules.cards) if card.suit is suit]
    held = sum(card.suit is suit for card in hand)
    table = _TRUMP_HONOURS if suit is Suit.SPADES else _SIDE_HONOURS
    for place, card in enumerate(from_the_top):
        if card not in hand:
            continue
        missing = sum(above not in hand for above in from_the_top[:place])
        if suit is Suit.SPADES and missing < len(table) and place - missing > 0:
            # Under others of the hand's own, a trump is as good as if those were not in the deck.
            yield Counted(card, table[missing][min(held - (place - missing), 6) - 1] * (place < 6 or not missing))
        elif (row := max(0, place - _fewer_rivals(rules))) < len(table):
            yield Counted(card, table[row][min(held, 6) - 1])
