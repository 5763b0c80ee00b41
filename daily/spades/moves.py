"""Bids and moves, and how they are written."""

from dataclasses import dataclass
from typing import Final, Literal

from daily.spades.cards import Card, Hand, sorted_hand
from daily.spades.errors import BadNotation

NIL: Final = 0
BLIND: Final = "blind"
LOOK: Final = "look"

Bid = int | Literal["blind"]
"""1 to 13, `NIL`, or `BLIND` for Blind Nil."""

_PASS = "pass:"


@dataclass(frozen=True, slots=True, eq=False)
class Pass:
    """Cards given to the partner under ``nil_pass``, written ``pass:KH,AS``. Their order does not matter."""

    cards: Hand

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", sorted_hand(self.cards))

    def __eq__(self, other: object) -> bool:
        # By code, since a promoted deuce sorts elsewhere than the plain one that it equals.
        return isinstance(other, Pass) and sorted(map(str, self.cards)) == sorted(map(str, other.cards))

    def __hash__(self) -> int:
        return hash(frozenset(self.cards))

    def __str__(self) -> str:
        return _PASS + ",".join(map(str, self.cards))


Move = Card | Bid | Pass | Literal["look"]
"""A card, a bid, a `Pass`, or `LOOK`, which turns Blind Nil down and picks the cards up. ``str`` writes it."""

BIDS: tuple[int, ...] = tuple(range(14))

_WRITTEN_BIDS: dict[str, Bid | Literal["look"]] = {BLIND: BLIND, LOOK: LOOK, **{str(bid): bid for bid in BIDS}}


def is_nil(bid: Bid | None) -> bool:
    """Whether the bid promises no tricks, seen or blind."""
    return bid in (NIL, BLIND)


def parse_bid(text: str) -> Bid | Literal["look"]:
    try:
        return _WRITTEN_BIDS[text]
    except KeyError:
        raise BadNotation(f"{text!r:.20} is not a bid; write 0 to 13, blind or look") from None


def parse_move(text: str) -> Move:
    """The move that ``str(move)`` wrote."""
    if text.startswith(_PASS):
        return Pass(tuple(map(Card, text.removeprefix(_PASS).split(","))))
    return Card(text) if text[-1:].isupper() else parse_bid(text)
