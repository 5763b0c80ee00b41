"""One seat's decisions in a finished deal, each priced from what that seat could know at the time."""

from daily.puzzle.review.endings import warm_up
from daily.puzzle.review.pricing import Decision, Stake, Verdict, Why, price
from daily.puzzle.review.summary import Review, review_deal

__all__ = ["Decision", "Review", "Stake", "Verdict", "Why", "price", "review_deal", "warm_up"]
