"""What the table template is given, at every kind of table: one seat's view and the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from flask import Flask
from markupsafe import Markup

from daily.bots import Advice, Reason
from daily.refusals import N_
from daily.spades import Card, Foul, Hand, Move, Seat, Suit, View, is_nil, move_to_json, view_to_json
from daily.web.formats import move_label, suit_name
from daily.web.languages import _, on_page
from daily.web.preferences import preferences

_BOTS = ((N_("Pepper"), "fox"), (N_("Olive"), "owl"), (N_("Miso"), "cat"))
_PLACES = ("bottom", "left", "top", "right")
# Black and red take turns, so that suits do not run together.
_SUIT_ORDER = (Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES)
_FOULS = {
    Foul.DEAL_OVER: N_("This deal is over."),
    Foul.BID_FIRST: N_("The bidding comes first."),
    Foul.BIDDING_OVER: N_("The bidding is over; play a card."),
    Foul.BID_OUT_OF_RANGE: N_("A bid is Nil or a whole number from 1 to 13."),
    Foul.BLIND_OR_LOOK: N_("Choose Blind Nil or look at your cards first."),
    Foul.NO_BLIND_NIL: N_("Blind Nil is not on offer."),
    Foul.NOT_HELD: N_("That card is not in your hand."),
    Foul.FOLLOW_SUIT: N_("You must follow suit: play one of your {suit}."),
    Foul.SPADES_UNBROKEN: N_("Spades are not broken yet, so lead another suit."),
}


class Sitter(NamedTuple):
    name: str
    face: str = "person"
    """Which picture the stylesheet shows: ``person``, or a bot's."""
    note: str = ""
    """A word under the name, such as "away"."""


def install(app: Flask) -> None:
    app.add_template_filter(arranged)
    app.add_template_filter(reason_on_page)
    app.add_template_global(place_of)
    app.add_template_test(is_nil, "nil")


def bot_sitter(which: int) -> Sitter:
    """One of the three bots, 0 to 2."""
    name, face = _BOTS[which]
    return Sitter(_(name), face)


def solo_sitters() -> tuple[Sitter, ...]:
    """The visitor at South, with the three bots."""
    return (Sitter(_("You")), *map(bot_sitter, range(3)))


def place_of(seat: Seat, viewer: Seat) -> str:
    """Where on the screen a seat is, for a viewer who is at the bottom."""
    return _PLACES[(seat - viewer) % 4]


def arranged(hand: Hand) -> list[Card]:
    falling = preferences()["order"] == "falling"
    return sorted(hand, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank), reverse=falling)


def foul_in_words(foul: Foul, view: View) -> str:
    led = view.trick.led
    return _(_FOULS[foul], suit="" if led is None else suit_name(led))


def reason_in_words(reason: Reason, sitters: Sequence[Sitter]) -> str:
    return _(reason.template, **_facts_in_words(reason, [sitter.name for sitter in sitters]))


def reason_on_page(reason: Reason, sitters: Sequence[Sitter]) -> Markup:
    return on_page(reason.template, **_facts_in_words(reason, [name_on_page(sitter.name) for sitter in sitters]))


def name_on_page(name: str) -> Markup:
    """The stylesheet keeps what is in a ``bdi`` within bounds, whatever a person has typed."""
    return Markup("<bdi>{}</bdi>").format(name)


def _facts_in_words(reason: Reason, names: Sequence[str]) -> dict[str, object]:
    def in_words(fact: object) -> object:
        if isinstance(fact, Seat):
            return names[fact]
        if isinstance(fact, Suit):
            return suit_name(fact)
        return move_label(fact) if isinstance(fact, Card) else fact

    return {name: in_words(fact) for name, fact in reason.facts.items()}


@dataclass(frozen=True, kw_only=True)
class Table:
    view: View
    """A watcher gets any seat's view with ``hand=()``."""
    sitters: Sequence[Sitter]
    """By seat."""
    action: str
    """Where a move is posted."""
    move_number: int
    """Sent back with the move as ``turn``, so that a repeated or stale form changes nothing."""
    teach_url: str | None = None
    advice: Advice | None = None
    notice: str | None = None
    """Why the last move was refused."""
    watching: bool = False

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        return () if self.watching else self.view.legal

    def as_json(self) -> dict[str, Any]:
        table = {**view_to_json(self.view), "legal": [move_to_json(move) for move in self.legal]}
        if self.advice:
            why = reason_in_words(self.advice.reason, self.sitters)
            table["advice"] = {"move": move_to_json(self.advice.move), "why": why, "goal": self.advice.goal}
        return table

    def is_mine(self, seat: Seat) -> bool:
        return seat == self.view.seat and not self.watching

    @property
    def side_names(self) -> tuple[str, str]:
        """The bottom seat's side first. A watcher is on neither, so each goes by one of its players."""
        if self.watching:
            return self.sitters[self.view.seat].name, self.sitters[self.view.seat.left].name
        return _("Us"), _("Them")

    @property
    def prompt(self) -> str:
        view = self.view
        if view.turn is None:
            return _(_FOULS[Foul.DEAL_OVER])
        if not self.legal:
            return on_page(N_("Waiting for {name}…"), name=name_on_page(self.sitters[view.turn].name))
        if view.hand is None:
            return _("Your side is well behind. Bid Blind Nil for ±200, or look at your cards?")
        if view.bidding:
            return _("How many tricks will you take?")
        if (led := view.trick.led) is None:
            return _("Your lead.")
        if any(card.suit is led for card in view.hand):
            return _("Your turn. Follow with {suit}.", suit=suit_name(led))
        return _("You have no {suit}. Play any card.", suit=suit_name(led))

    @property
    def why_faded(self) -> str:
        """What a card that cannot be played says when it is tapped."""
        view = self.view
        if not self.legal:
            return _("It is not your turn.")
        foul = Foul.BID_FIRST if view.bidding else Foul.FOLLOW_SUIT if view.trick.cards else Foul.SPADES_UNBROKEN
        return foul_in_words(foul, view)

    @property
    def tip(self) -> str | None:
        """A line for a newcomer, at the moments when one helps."""
        view = self.view
        if not self.legal or not view.hand or preferences()["tips"] == "off":
            return None
        partner, led = name_on_page(self.sitters[view.seat.partner].name), view.trick.led
        if view.bidding:
            return _("Bid the tricks you expect to win: count aces, kings and long spades. Nil means none.")
        if not view.tricks:
            if is_nil(view.bids[view.seat]):
                return _("You bid Nil: play under the winning card and take no trick at all.")
            if is_nil(view.bids[view.seat.partner]):
                return on_page(
                    N_("Your partner {name} bid Nil. Play high, so that they never win a trick."), name=partner
                )
            return on_page(N_("You and {name} are a team. Follow suit; the highest card wins the trick."), name=partner)
        can_trump = any(card.suit is Suit.SPADES for card in view.hand) and all(c.suit is not led for c in view.hand)
        if led is not None and can_trump and not view.spades_broken:
            return _("You have no {suit}, so you may trump: any spade beats the other suits.", suit=suit_name(led))
        side = view.seat.side
        just_made = view.tricks[-1].winner.side == side and not view.needs(side) and not view.score(side).new_bags
        if just_made and view.contract(side):
            return _("Contract made! Extra tricks are bags, and every ten bags cost 100 points.")
        return None
