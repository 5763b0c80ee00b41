"""What a move is for."""

from enum import StrEnum


class Goal(StrEnum):
    CONTRACT = "contract"
    NIL = "nil"
    COVER = "cover"
    """The partner's Nil."""
    SET = "set"
    BREAK = "break"
    """An opponent's Nil."""
    BAGS = "bags"
    THEIR_BAGS = "their_bags"
    MATCH = "match"
    TRICKS = "tricks"
    """Nothing more is at stake than a trick or two."""
    FORCED = "forced"

    @property
    def shuns_tricks(self) -> bool:
        return self in (Goal.NIL, Goal.BAGS, Goal.THEIR_BAGS)
