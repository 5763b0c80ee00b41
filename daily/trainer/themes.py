"""What a puzzle, or any decision, is about."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from daily.bots import Goal
from daily.spades import NIL, Card, Move, Suit, View


class Theme(StrEnum):
    """The values are stored, and are in addresses."""

    COUNTING = "counting"
    NIL_BID = "nil_bid"
    MAKING_NIL = "making_nil"
    COVERING = "covering"
    BREAKING = "breaking"
    CONTRACT = "contract"
    SETTING = "setting"
    BAGS = "bags"
    TRUMPS = "trumps"
    THROW_IN = "throw_in"
    SCORE = "score"


THEMES = tuple(Theme)
"""A theme's place here is stored too, so a new one goes last."""


class Score(NamedTuple):
    tried: int = 0
    right: int = 0

    @classmethod
    def total(cls, scores: Iterable["Score"]) -> "Score":
        return cls(*map(sum, zip(*scores, strict=True)))


def added(*by_theme: Mapping[Theme, Score]) -> dict[Theme, Score]:
    totals = {theme: Score.total(each[theme] for each in by_theme if theme in each) for theme in Theme}
    return {theme: score for theme, score in totals.items() if score.tried}


OF_GOAL = {
    Goal.NIL: Theme.MAKING_NIL,
    Goal.COVER: Theme.COVERING,
    Goal.BREAK: Theme.BREAKING,
    Goal.SET: Theme.SETTING,
    Goal.BAGS: Theme.BAGS,
    Goal.THEIR_BAGS: Theme.BAGS,
    Goal.MATCH: Theme.SCORE,
}


def theme_of(view: View, goal: Goal | None, better: Move, worse: Move) -> Theme:
    """The theme of a choice between two moves. It is never a throw-in, which only a whole line can show."""
    if view.bidding and goal is not Goal.MATCH:
        return Theme.NIL_BID if NIL in (better, worse) else Theme.COUNTING
    if goal in (Goal.CONTRACT, Goal.SET, Goal.TRICKS) and _about_trumps(view, better, worse):
        return Theme.TRUMPS
    return OF_GOAL.get(goal, Theme.CONTRACT) if goal else Theme.CONTRACT


def _about_trumps(view: View, *moves: Move) -> bool:
    """Whether to play a trump now, or how high to trump."""
    trumps = [isinstance(move, Card) and move.suit is Suit.SPADES for move in moves]
    return any(trumps) and (not all(trumps) or view.trick.led not in (None, Suit.SPADES))
