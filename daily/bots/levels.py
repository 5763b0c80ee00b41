"""The four bots: a view in, a move out."""

from dataclasses import dataclass
from enum import StrEnum

from daily.bots import v1
from daily.bots.beginner import beginner_move
from daily.bots.blind import blind_nil_pays
from daily.bots.explaining import explain
from daily.bots.wording import Reason
from daily.spades import BLIND, DECK, LOOK, Deal, Move, View

DAILY_VERSION = 1
"""The version of the daily bot that new days get."""

_HARD_EFFORT = 16


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    DAILY = "daily"


class UnknownVersion(ValueError):
    """A version of the daily bot that this release does not have."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason


def choose(level: Level, view: View, *, version: int = DAILY_VERSION) -> Move:
    """The bot's move, which depends on the view alone. Raises `ImpossibleView` unless the seat has one to make."""
    level = Level(level)
    if version != 1:
        raise UnknownVersion(f"this release has version 1 of the daily bot, not {version!r:.20}; try a newer release")
    position, hand = v1.encode_view(view)
    if view.hand is None:
        return BLIND if level in (Level.HARD, Level.DAILY) and blind_nil_pays(view, position) else LOOK
    if level is Level.EASY:
        move = beginner_move(position, hand)
    elif level is Level.MEDIUM:
        move = v1.medium_move(position, hand)
    else:
        move = v1.searched_move(position, hand, v1.TABLES, _HARD_EFFORT if level is Level.HARD else v1.DAILY_EFFORT)
    return move if view.bidding else v1.decode_card(move)


def advise(level: Level, view: View, *, version: int = DAILY_VERSION) -> Advice:
    """The move that `choose` makes, with its reason."""
    move = choose(level, view, version=version)
    return Advice(move, explain(view, move))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, so that no later call waits."""
    view = Deal.start([DECK[seat::4] for seat in range(4)], dealer=3).view()
    # The search first: on a first start, the process that is choosing the deal then finds it in the cache.
    v1.searched_move(v1.encode_position(view), v1.encode_hand(view.hand or ()), v1.TABLES, v1.DAILY_EFFORT)
    for level in Level:
        choose(level, view)
    v1.sampled_margins(view, 1)
