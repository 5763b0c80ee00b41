"""A trick, and which cards may be played to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from daily.spades.cards import Card, Hand, Suit
from daily.spades.seats import SEATS, Seat


class Trick(NamedTuple):
    """Up to a card from each seat, in the order played."""

    leader: Seat
    cards: tuple[Card, ...] = ()
    size: int = 4
    """How many sit at the table."""

    @property
    def led(self) -> Suit | None:
        return self.cards[0].suit if self.cards else None

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        return tuple(zip(SEATS[self.leader : self.size] + SEATS[: self.leader], self.cards, strict=False))

    def card_of(self, seat: int) -> Card | None:
        place = (seat - self.leader) % self.size
        return self.cards[place] if place < len(self.cards) else None

    @property
    def winner(self) -> Seat:
        """Who takes the trick or, while it is open, holds it so far."""
        cards, best = self.cards, 0
        for place in range(1, len(cards)):
            if cards[place].beats(cards[best]):
                best = place
        return SEATS[(self.leader + best) % self.size]

    @property
    def winning(self) -> Card | None:
        """The card that takes or holds it."""
        return self.cards[(self.winner - self.leader) % self.size] if self.cards else None


class TricksSoFar(NamedTuple):
    """What follows from the cards played so far."""

    tricks: tuple[Trick, ...]
    trick: Trick
    spades_broken: bool


def tricks_so_far(leader: Seat, plays: tuple[Card, ...], size: int) -> TricksSoFar:
    tricks = []
    for start in range(0, len(plays) - size + 1, size):
        tricks.append(trick := Trick(leader, plays[start : start + size], size))
        leader = trick.winner
    broken = any(breaks_spades(card, plays[n - n % size].suit) for n, card in enumerate(plays))
    return TricksSoFar(tuple(tricks), Trick(leader, plays[size * len(tricks) :], size), broken)


def playable(hand: Sequence[Card], led: Suit | None, spades_broken: bool) -> Hand:
    """The cards of a hand that may be played; ``led`` is None for the leader."""
    if led is not None:
        return tuple([card for card in hand if card.suit is led] or hand)
    if spades_broken:
        return tuple(hand)
    return tuple([card for card in hand if card.suit is not Suit.SPADES] or hand)


def strong_enough(hand: Sequence[Card], trick: Trick) -> Hand:
    """The cards of a hand that may be played under ``must_beat``, to a trick that has been led."""
    led, winning = trick.led, trick.winning
    assert winning is not None
    due = [card for card in hand if card.suit is led] or [card for card in hand if card.suit is Suit.SPADES] or hand
    return tuple([card for card in due if card.beats(winning)] or due)


def breaks_spades(card: Card, led: Suit) -> bool:
    """Only a spade played to another suit breaks them; a forced lead does not."""
    return card.suit is Suit.SPADES and led is not Suit.SPADES
