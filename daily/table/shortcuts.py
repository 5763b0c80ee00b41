"""The two things that a player may do in place of a move: play the rest, and take a move back."""

from enum import StrEnum
from typing import NamedTuple

from daily.spades import BLIND, LOOK, Deal, Seat, View
from daily.spades.settled import has_no_choice_left, is_settled

_TAKE_BACK_STEP = 1000
"""More than a deal has moves, so a turn's number rises with a take-back too, and never repeats."""


class Shortcut(StrEnum):
    REST = "rest"
    TAKE_BACK = "take-back"


class Shortcuts(NamedTuple):
    """Those that a mode allows, or those that are on offer now."""

    rest: bool = False
    take_back: bool = False
    warning: str = ""
    """What a take-back would cost. The player reads it first."""
    in_company: bool = False
    """Whether other people have cards to play."""
    resting: bool = False
    """Whether the player has asked for the rest, and their cards are being played as their turns come."""

    def on_offer(self, deal: Deal, seat: Seat) -> "Shortcuts":
        if deal.turn is not seat:
            return Shortcuts(resting=True) if self.resting and not deal.over else NONE
        rest = self.rest and self._may_rest(deal.view())
        take_back = self.take_back and before_last_choice(deal, seat) is not None
        return Shortcuts(rest, take_back, self.warning if take_back else "")

    def _may_rest(self, view: View) -> bool:
        if (cards := len(view.hand or ())) < 2:  # A last card is one tap already.
            return False
        # Cards that come at once hint at the hand, so in company that waits until nobody could use the hint.
        return ((cards == 2 or not self.in_company) and has_no_choice_left(view)) or is_settled(view)


NONE = Shortcuts()


def before_last_choice(deal: Deal, seat: Seat) -> Deal | None:
    """The deal as it stood when the seat last had a choice. A forced card would only be played again."""
    moves, movers = deal.moves, deal.movers
    for number in reversed(range(len(moves))):
        if movers[number] is not seat:
            continue
        if moves[number] in (BLIND, LOOK):  # The cards have been seen since.
            return None
        if len((earlier := deal.rewound(number)).legal) > 1:
            return earlier
    return None


def turn_number(moves: int, take_backs: int) -> int:
    return moves + _TAKE_BACK_STEP * take_backs


def taken_back_between(earlier_turn: int, turn: int) -> bool:
    return turn - earlier_turn > _TAKE_BACK_STEP // 2
