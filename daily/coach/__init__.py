"""Judging one seat's decisions, each from what that seat could know at the time. Pure, and internal."""

from daily.coach.accuracy import accuracy
from daily.coach.decision import Decision, Mark, advice
from daily.coach.judgement import Judgement, judge, judge_one, position_id
from daily.coach.review import Review, review_deal, turns

__all__ = [
    "Decision",
    "Judgement",
    "Mark",
    "Review",
    "accuracy",
    "advice",
    "judge",
    "judge_one",
    "position_id",
    "review_deal",
    "turns",
]
