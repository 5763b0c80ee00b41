"""The geometry of the review's chart, in hundredths of its width and height."""

from typing import NamedTuple

from daily.coach.pricing import Review
from daily.features.review.service import LAST_TRICK
from daily.web.bars import scale


class Step(NamedTuple):
    """One decision: the outlook before and after it, and where it stands at the next."""

    trick: int
    x: float
    before: float
    after: float
    next_x: float
    next: float


def outlook_line(review: Review) -> tuple[list[Step], float]:
    """The expected score from decision to decision, and the height of zero."""
    decisions, swings = review.decisions, review.swings
    height = scale((points for each in decisions for points in (each.outlook, each.expected, review.score)), 80, 6)
    across = scale((0, LAST_TRICK), 3, 97)
    steps = [
        Step(
            trick=each.trick,
            x=across(each.trick),
            before=height(each.outlook),
            after=height(each.expected),
            next_x=across(following),
            next=height(each.expected + swings[each.trick]),
        )
        for each, following in zip(decisions, [*(later.trick for later in decisions[1:]), LAST_TRICK], strict=True)
    ]
    return steps, height(0)
