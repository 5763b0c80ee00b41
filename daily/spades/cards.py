"""The 52 cards, and the four high trumps that house rules can add."""

from __future__ import annotations

from collections.abc import Callable, Iterable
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
    The jokers, ``Card("BJ")`` and ``Card("LJ")``, are spades that rank and sort above the ace.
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

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return Card, (self.code,)

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    @property
    def face(self) -> str:
        """The rank as printed in the card's corner: 2 to 10, J, Q, K or A; BJ or LJ for a joker."""
        return "10" if self.rank == 10 else self.code if self.is_joker else self.code[0]

    @property
    def is_joker(self) -> bool:
        return self.code[1] == "J"

    @property
    def printed_suit(self) -> Suit | None:
        """The suit on the card's face: none on a joker, and diamonds on the ♦2 even when it plays as a spade."""
        return None if self.is_joker else Suit("CDHS".index(self.code[1]))

    def beats(self, winning: Card) -> bool:
        """Whether this card would take the trick from the card that is winning it."""
        return self.rank > winning.rank if self.suit is winning.suit else self.suit is Suit.SPADES


class _PromotedDeuce(Card):
    """A deuce that plays as a high spade. It equals the plain card, so moves are written and stored as ever."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and other.code == self.code

    def __hash__(self) -> int:
        return hash(_BY_CODE[self.code])

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return _promoted, (self.code,)


def _print_card(index: int, code: str, kind: type[Card] = Card) -> Card:
    card = object.__new__(kind)
    suit = Suit(min(index // 13, Suit.SPADES))
    for name, value in (("code", code), ("index", index), ("rank", index - 13 * suit + 2), ("suit", suit)):
        object.__setattr__(card, name, value)
    return card


def _promoted(code: str) -> Card:
    return next(deuce for deuce in PROMOTED_DEUCES if deuce.code == code)


DECK: tuple[Card, ...] = tuple(_print_card(index, _RANKS[index % 13] + "CDHS"[index // 13]) for index in range(52))
PROMOTED_DEUCES: tuple[Card, ...] = (_print_card(52, "2S", _PromotedDeuce), _print_card(53, "2D", _PromotedDeuce))
JOKERS: tuple[Card, ...] = (_print_card(54, "LJ"), _print_card(55, "BJ"))
"""The Little Joker and the Big Joker."""
_BY_CODE = {card.code: card for card in (*DECK, *JOKERS)}

Hand = tuple[Card, ...]


def cards(text: str) -> Hand:
    """Cards from their codes with spaces between: ``cards("AS TD 2C")``."""
    return tuple(Card(code) for code in text.split())


def sorted_hand(hand: Iterable[Card]) -> Hand:
    return tuple(sorted(hand, key=lambda card: card.index))
