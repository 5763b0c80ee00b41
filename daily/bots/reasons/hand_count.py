"""What a hand counts for, as a player would count it, in any deck. Internal."""

from daily.spades import Hand, Rules, Suit

_TRICK = 16
# Less than half a trick, since a set costs more than a bag.
_ROUNDING = 6

# In sixteenths of a trick. Rows are a suit's top cards, from its best down; columns are 1 to 6 or more cards held.
_SIDE_HONOURS = ((15, 15, 15, 15, 14, 12), (3, 11, 12, 11, 8, 4), (0, 3, 6, 4, 2, 1), (0, 0, 2, 1, 0, 0))
_TRUMP_HONOURS = (
    (16, 16, 16, 16, 16, 15),
    (7, 14, 14, 14, 13, 12),
    (4, 6, 10, 11, 10, 9),
    (2, 3, 5, 6, 6, 5),
    (1, 2, 3, 3, 3, 2),
)
_SHORT_SIDE_SUITS = {0: 15, 1: 9, 2: 4}
_TRUMP_LENGTHS = (-9, -5, -1, 3, 10, 22, 37, 53, 69, 85, 101, 117, 133, 149)


def hand_count(hand: Hand, rules: Rules) -> int:
    total = 0
    for suit in Suit:
        from_the_top = [card for card in reversed(rules.cards) if card.suit is suit]
        held = sum(card.suit is suit for card in hand)
        honours = zip(from_the_top, _TRUMP_HONOURS if suit is Suit.SPADES else _SIDE_HONOURS, strict=False)
        total += sum(worth[min(held, 6) - 1] for card, worth in honours if card in hand)
        if suit is Suit.SPADES:
            # Each trump added to the deck lengthens every hand's by a quarter of a card.
            added = len(from_the_top) - 13
            total += ((4 - added) * _TRUMP_LENGTHS[held] + added * _TRUMP_LENGTHS[max(0, held - 1)]) // 4
        else:
            total += _SHORT_SIDE_SUITS.get(held, 0)
    return min(13, (max(0, total) + _ROUNDING) // _TRICK)
