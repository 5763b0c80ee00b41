"""The geometry of the review's charts, in hundredths of a chart's width and height."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from daily.puzzle.review import Review
from daily.services.reviews import LAST_TRICK

_THINNEST = 0.8
_LEAST_EXTENT = 40


class Span(NamedTuple):
    left: float
    width: float
    zero: float


class Step(NamedTuple):
    """One decision: the outlook before and after it, and where it stands at the next."""

    trick: int
    x: float
    before: float
    after: float
    next_x: float
    next: float


def spans(ranges: Sequence[tuple[int, int]]) -> list[Span]:
    """A bar from each start to each end, all on one scale that includes zero."""
    place = _scale((value for both in ranges for value in both), 1, 99)
    return [
        Span(place(min(both)), max(_THINNEST, round(place(max(both)) - place(min(both)), 1)), place(0))
        for both in ranges
    ]


def dot_places(values: Sequence[int]) -> list[float]:
    """The values spread around the middle, but not so far that a point or two looks like a lot."""
    middle, extent = (min(values) + max(values)) / 2, max(_LEAST_EXTENT, max(values) - min(values))
    return [round(50 + 96 * (value - middle) / extent, 1) for value in values]


def outlook_line(review: Review) -> tuple[list[Step], float]:
    """The expected score from decision to decision, and the height of zero."""
    decisions, swings = review.decisions, review.swings
    height = _scale((points for each in decisions for points in (each.outlook, each.expected, review.score)), 80, 6)
    across = _scale((0, LAST_TRICK), 3, 97)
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


def _scale(values: Iterable[int], start: int, end: int) -> Callable[[int], float]:
    covered = [0, *values]
    low, extent = min(covered), max(covered) - min(covered) or 1
    return lambda value: round(start + (end - start) * (value - low) / extent, 1)
