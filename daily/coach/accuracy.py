"""How little a game's choices cost, from 0 to 100."""

from collections.abc import Iterable
from math import exp


def accuracy(costs: Iterable[float]) -> int:
    """100 only when nothing cost anything."""
    lost = sum(cost**0.5 for cost in costs)
    return min(99, round(100 * exp(-lost / 30))) if lost else 100
