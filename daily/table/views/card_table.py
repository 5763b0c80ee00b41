"""What the table template is given, at every kind of table: one seat's view and the words around it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from flask import Flask
from markupsafe import Markup

from daily.coach import Decision
from daily.refusals import N_
from daily.spades import Card, Hand, Move, Pass, Seat, Suit, View, codes, is_nil, move_to_json, view_to_json
from daily.table.shortcuts import NONE, Shortcuts
from daily.table.views import prompts
from daily.table.views.moments import Event, Moment, moments_of
from daily.table.views.tips import Tip, tip_for
from daily.web.languages import _, on_page
from daily.web.preferences import preferences
from daily.web.reasons import name_on_page, reason_in_words, reason_on_page

_BOTS = ((N_("Pepper"), "fox"), (N_("Olive"), "owl"), (N_("Miso"), "cat"))
_PLACES = {4: ("bottom", "left", "top", "right"), 3: ("bottom", "left", "right"), 2: ("bottom", "top")}
# Black and red take turns, so that suits do not run together.
_SUIT_ORDER = (Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES)
_CARDS_IN_ONE_ROW = 7
_USUAL_HAND, _LONGEST_ROW = 13, 10
# For the viewer's own, for anyone else's, and for a watcher.
_MOMENTS = {
    Event.MADE: (N_("Contract made!"), N_("They made their contract"), N_("{name}’s side made its contract")),
    Event.SET: (N_("Your side is set"), N_("You set them!"), N_("{name}’s side is set")),
    Event.NIL_MADE: (N_("You made Nil!"), N_("{name} made Nil"), N_("{name} made Nil")),
    Event.NIL_BROKEN: (N_("Your Nil is broken"), N_("{name}’s Nil is broken"), N_("{name}’s Nil is broken")),
}
_MOMENTS_ALONE = _MOMENTS | {
    Event.MADE: (N_("Contract made!"), N_("{name} made the contract"), N_("{name} made the contract")),
    Event.SET: (N_("You are set"), N_("{name} is set"), N_("{name} is set")),
}


class Sitter(NamedTuple):
    name: str
    face: str = "person"
    """Which picture the stylesheet shows: ``person``, or a bot's."""
    note: str = ""
    """A word under the name, such as "away"."""


def install(app: Flask) -> None:
    app.add_template_filter(arranged)
    app.add_template_global(place_of)
    app.add_template_filter(first_seats)
    app.add_template_test(is_nil, "nil")


def bot_sitter(which: int) -> Sitter:
    """One of the three bots, 0 to 2."""
    name, face = _BOTS[which]
    return Sitter(_(name), face)


def solo_sitters() -> tuple[Sitter, ...]:
    """The visitor at South, with the three bots."""
    return (Sitter(_("You")), *map(bot_sitter, range(3)))


def place_of(seat: Seat, viewer: Seat, size: int = 4) -> str:
    """Where on the screen a seat is, at a table of that size, for a viewer who is at the bottom."""
    return _PLACES[size][(seat - viewer) % size]


def first_seats(view: View) -> tuple[Seat, ...]:
    """A seat of each side, clockwise from the viewer's: the order in which sides are shown."""
    return view.seating.in_turn(view.seat - 1)[: len(view.seating.sides)]


def arranged(hand: Hand) -> list[Card]:
    falling = preferences()["order"] == "falling"
    return sorted(hand, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank), reverse=falling)


@dataclass(frozen=True, kw_only=True)
class Table:
    view: View
    """A watcher gets any seat's view, without its cards."""
    sitters: Sequence[Sitter]
    """By seat."""
    action: str
    """Where a move is posted. ``/help`` and ``/tricks`` after it are the pages of `sheets`."""
    move_number: int
    """Sent back with the move as ``turn``, so that a repeated or stale form changes nothing."""
    offers: Shortcuts = NONE
    teach_url: str | None = None
    advice: Decision | None = None
    """Teach's, where `Decision.played` is the move that was asked about, or else the best."""
    notice: str | None = None
    """Why the last move was refused."""
    watching: bool = False
    tips: bool = True
    """False in lessons and puzzles, which give their own advice."""
    paused: bool = False
    """Whether no move is wanted, whoever's turn it is."""

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        return () if self.watching or self.paused else self.view.legal

    def as_json(self) -> dict[str, Any]:
        table = {**view_to_json(self.view), "legal": [move_to_json(move) for move in self.legal]}
        table |= {"may_play_rest": self.offers.rest, "may_take_back": self.offers.take_back}
        if self.watching and "passing" in table:
            table["passing"] = 0
        if advice := self.advice:
            table["advice"] = {
                "move": move_to_json(advice.best),
                "why": reason_in_words(advice.reason, self.names),
                "goal": advice.goal,
                "counted": codes(advice.reason.counted),
                "costs": {str(move): cost for move, cost in advice.costs.items()},
            }
        return table

    @property
    def why(self) -> Markup | None:
        return reason_on_page(self.advice.reason, self.names) if self.advice else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(sitter.name for sitter in self.sitters)

    def is_mine(self, seat: Seat) -> bool:
        return seat == self.view.seat and not self.watching

    def _name(self, seat: Seat) -> Markup:
        return name_on_page(self.sitters[seat].name)

    @property
    def side_names(self) -> tuple[str, ...]:
        """As in `first_seats`. A watcher is on no side, so each goes by one of its players."""
        if self.view.seating.has_partners and not self.watching:
            return _("Us"), _("Them")
        return tuple(self.sitters[seat].name for seat in first_seats(self.view))

    @property
    def spades_state(self) -> str:
        view = self.view
        if view.rules.spades_lead == "always" or not view.plays:
            return _("Spades are trumps")
        return _("Spades broken") if view.spades_broken else _("Spades not broken")

    @property
    def bid_totals(self) -> tuple[int | None, int]:
        """So far, of the viewer's partnership if there is one, and of the whole table."""
        view = self.view
        ours = view.contract(view.side) if view.seating.has_partners else None
        return ours, sum(bid for bid in view.bids if isinstance(bid, int))

    @property
    def advised(self) -> Move | None:
        return self.advice.best if self.advice else None

    @property
    def advised_cards(self) -> Hand:
        best = self.advised
        return best.cards if isinstance(best, Pass) else (best,) if isinstance(best, Card) else ()

    @property
    def marked_cards(self) -> Hand:
        """Those that Teach counted for its bid, and those that have just been drawn or passed by the partner."""
        view, counted = self.view, self.advice.reason.counted if self.advice else ()
        drawn = (view.last_kept,) if view.last_kept and not counted else ()
        return (*counted, *drawn, *(() if view.tricks else view.received))

    @property
    def prompt_tone(self) -> str:
        """A class for the stylesheet, after a space."""
        long = self.view.passing or self.view.draws_left or self.view.last_kept
        tones = {" refused": self.notice, " advice": self.advice, " tip": self.tip, " long": long}
        return next((tone for tone, applies in tones.items() if applies), "")

    @property
    def prompt(self) -> str:
        if self.offers.rest:
            return _("Nothing you play can change the score now.")
        asked = (prompts.at_own_turn if self.legal else prompts.while_waiting)(self.view, self._name)
        if self.offers.resting:
            return Markup("{} {}").format(_("Your cards will play themselves."), asked)
        return Markup("{} {}").format(prompts.last_drawn(self.view), asked) if self.view.last_kept else asked

    @property
    def just_received(self) -> Sequence[Card]:
        """What the partner has passed, until this seat has played a card."""
        view = self.view
        return () if self.watching or view.tricks or view.seat in dict(view.trick.plays) else view.received

    @property
    def why_faded(self) -> str:
        """What a card that cannot be played says when it is tapped."""
        return prompts.why_not_playable(self.view) if self.legal else _("It is not your turn.")

    def for_visitor(self) -> Hashable:
        """All that the drawn table takes from the visitor's cookies. After this, drawing it reads no request."""
        return self.tip, self._falling

    @cached_property
    def _falling(self) -> bool:
        return preferences()["order"] == "falling"

    @cached_property
    def tip(self) -> Tip | None:
        prompt_is_taken = self.notice or self.advice or self.view.passing or self.just_received or self.offers.rest
        if prompt_is_taken or not (self.tips and self.legal):
            return None
        # A card that plays itself leaves no time to read, so the tip is kept for a later turn.
        if len(self.legal) == 1 and preferences()["autoplay"] == "on":
            return None
        return tip_for(self.view, self._name)

    @property
    def moments(self) -> list[tuple[str, Markup]]:
        """What the last trick decided, each with its tone for this viewer."""
        return [self._in_words(moment) for moment in moments_of(self.view)]

    def _in_words(self, moment: Moment) -> tuple[str, Markup]:
        view, seat = self.view, moment.seat
        ours = view.seating.side(seat) == view.side
        own, theirs, named = (_MOMENTS if view.seating.has_partners else _MOMENTS_ALONE)[moment.event]
        if self.watching:
            # By the name that the scoreboard gives the side.
            name = self.sitters[seat].name if theirs == named else self.side_names[not ours]
            return "plain", on_page(named, name=name_on_page(name))
        is_own = self.is_mine(seat) if theirs == named else ours
        words = on_page(own if is_own else theirs, name=self._name(seat))
        if ours == moment.is_success:
            return "good", words
        return "bad" if ours else "plain", words

    @property
    def rows(self) -> list[list[list[Card]]]:
        """The hand by row and suit. A suit keeps its row from turn to turn, until one row has room for them all."""
        view, falling = self.view, self._falling
        order = _SUIT_ORDER[::-1] if falling else _SUIT_ORDER
        held: dict[Suit, list[Card]] = {suit: [] for suit in order}
        for card in reversed(view.hand or ()) if falling else view.hand or ():
            held[card.suit].append(card)
        suits, split = list(held.values()), 0
        if len(view.hand or ()) > _CARDS_IN_ONE_ROW:
            gone = [own.suit for trick in (*view.tricks, view.trick) if (own := trick.card_of(view.seat))]
            dealt = [len(held[suit]) + gone.count(suit) for suit in order]
            split = min((2, 1, 3), key=lambda at: max(sum(dealt[:at]), sum(dealt[at:])))
            lengths = [sum(map(len, row)) for row in (suits[:split], suits[split:])]
            # Three players' hands can be too uneven for a phone, and then one suit runs over both rows.
            if sum(lengths) > _USUAL_HAND and max(lengths) > _LONGEST_ROW:
                cards, half = [card for suit in suits for card in suit], sum(lengths) // 2
                halves = (groupby(row, attrgetter("suit")) for row in (cards[:half], cards[half:]))
                return [[list(run) for _suit, run in row] for row in halves]
        return [list(filter(None, row)) for row in (suits[:split], suits[split:]) if any(row)]
