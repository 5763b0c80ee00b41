"""Judging one seat's decisions, each from what that seat could know at the time. Pure, and internal."""

from daily.coach.accuracy import accuracy
from daily.coach.decision import Decision, Mark
from daily.coach.judgement import Judgement, judge, position_id
from daily.coach.review import Review, judge_partner, review_deal, review_from, turns

__all__ = [
    "Decision",
    "Judgement",
    "Mark",
    "Review",
    "accuracy",
    "judge",
    "judge_partner",
    "position_id",
    "review_deal",
    "review_from",
    "turns",
]
