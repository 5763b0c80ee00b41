"""The geometry of bars and dots on one scale, in hundredths of a chart's width."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flask import Flask

_THINNEST = 0.8
_LEAST_EXTENT = 40


class Span(NamedTuple):
    left: float
    width: float
    zero: float


def install(app: Flask) -> None:
    app.add_template_global(spans)
    app.add_template_global(dot_places)


def spans(ranges: Sequence[tuple[int, int]]) -> list[Span]:
    """A bar from each start to each end, all on one scale that includes zero."""
    place = scale((value for both in ranges for value in both), 1, 99)
    return [
        Span(place(min(both)), max(_THINNEST, round(place(max(both)) - place(min(both)), 1)), place(0))
        for both in ranges
    ]


def dot_places(values: Sequence[int]) -> list[float]:
    """The values spread around the middle, but not so far that a point or two looks like a lot."""
    middle, extent = (min(values) + max(values)) / 2, max(_LEAST_EXTENT, max(values) - min(values))
    return [round(50 + 96 * (value - middle) / extent, 1) for value in values]


def scale(values: Iterable[float], start: int, end: int) -> Callable[[float], float]:
    covered = [0, *values]
    low, extent = min(covered), max(covered) - min(covered) or 1
    return lambda value: round(start + (end - start) * (value - low) / extent, 1)
