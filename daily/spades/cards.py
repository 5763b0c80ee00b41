"""The 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import total_ordering
from typing import NoReturn

from daily.spades.errors import BadNotation

_RANKS = "23456789TJQKA"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]


@total_ordering
class Card:
    """A card, written rank then suit: ``Card("AS")``, ``Card("TD")``, ``Card("2C")``.

    ``rank`` runs from 2 to 14 (the ace). ``index`` is the card's place in `DECK`, which is also how cards sort.
    """

    __slots__ = ("code", "index", "rank", "suit")
    code: str
    index: int
    rank: int
    suit: Suit

    def __new__(cls, code: str) -> Card:
        # There is one object for each card, so equality and hashing are by identity, and fast.
        try:
            return _BY_CODE[code]
        except (KeyError, TypeError):
            raise BadNotation(f"{code!r:.20} is not a card; write rank then suit, such as AS, TD or 2C") from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (self.code,)

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    @property
    def face(self) -> str:
        """The rank as printed in the card's corner: 2 to 10, J, Q, K or A."""
        return "10" if self.rank == 10 else self.code[0]

    def beats(self, winning: Card) -> bool:
        """Whether this card would take the trick from the card that is winning it."""
        return self.rank > winning.rank if self.suit is winning.suit else self.suit is Suit.SPADES


def _print_card(index: int) -> Card:
    card = object.__new__(Card)
    suit, place = Suit(index // 13), index % 13
    for name, value in (("code", _RANKS[place] + suit.letter), ("index", index), ("rank", place + 2), ("suit", suit)):
        object.__setattr__(card, name, value)
    return card


DECK: tuple[Card, ...] = tuple(_print_card(index) for index in range(52))
_BY_CODE = {card.code: card for card in DECK}

Hand = tuple[Card, ...]


def cards(text: str) -> Hand:
    """Cards from their codes with spaces between: ``cards("AS TD 2C")``."""
    return tuple(Card(code) for code in text.split())


def sorted_hand(hand: Iterable[Card]) -> Hand:
    return tuple(sorted(hand, key=lambda card: card.index))
