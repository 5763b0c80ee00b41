"""Cards as bits. A card is ``16 * suit + rank - 2``, and a set of cards is a mask with those bits set."""

from daily.bots.compiling import inner
from daily.bots.v1.intrinsics import highest, lowest

SUIT = 0x1FFF
SPADES = 3
ALL_SPADES = SUIT << 48
TWOS = 0x0001_0001_0001_0001
DECK = SUIT * TWOS
TEN, JACK, QUEEN, KING, ACE = range(8, 13)


@inner
def suit_of(card: int) -> int:
    """All the cards of this card's suit."""
    return SUIT << (card & 48)


@inner
def above(card: int) -> int:
    """The higher cards of the same suit."""
    return suit_of(card) & (-2 << card)


@inner
def below(card: int) -> int:
    """The lower cards of the same suit."""
    return suit_of(card) & ((1 << card) - 1)


@inner
def beating(card: int) -> int:
    """The cards that would take a trick from this one."""
    return above(card) | (ALL_SPADES if card < 48 else 0)


@inner
def distinct(cards: int, others: int) -> int:
    """The lowest card of each run that none of the ``others`` interrupts. The rest of a run plays alike."""
    gaps = DECK & ~(cards | others)
    # The carry ripples from each card across the gap above it.
    return cards & ~(gaps + (cards << 1))


@inner
def _ranks(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & SUIT


@inner
def smallest(cards: int) -> int:
    """The card of lowest rank, whatever its suit."""
    return lowest(cards & (TWOS << lowest(_ranks(cards))))


@inner
def biggest(cards: int) -> int:
    """The card of highest rank, whatever its suit."""
    return lowest(cards & (TWOS << highest(_ranks(cards))))


@inner
def either(cards: int, otherwise: int) -> int:
    return cards if cards else otherwise
