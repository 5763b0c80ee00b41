"""Bids and moves, and how they are written."""

from typing import Final, Literal

from daily.spades.cards import Card
from daily.spades.errors import BadNotation

NIL: Final = 0
BLIND: Final = "blind"
LOOK: Final = "look"

Bid = int | Literal["blind"]
"""1 to 13, `NIL`, or `BLIND` for Blind Nil."""

Move = Card | Bid | Literal["look"]
"""A card, a bid, or `LOOK`, which turns Blind Nil down and picks the cards up. ``str(move)`` writes it."""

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
    return Card(text) if text[-1:].isupper() else parse_bid(text)
