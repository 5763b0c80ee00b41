"""Judging one seat's decisions, each from what that seat could know at the time. Pure, and internal."""

from daily.coach.pricing import Decision, Stake, Verdict, Why, price
from daily.coach.review import Review, review_deal

__all__ = ["Decision", "Review", "Stake", "Verdict", "Why", "price", "review_deal"]
