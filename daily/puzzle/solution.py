"""What is known of a day's answer."""

from dataclasses import dataclass

from daily.spades import Move


@dataclass(frozen=True, kw_only=True)
class Solution:
    par: int
    best: int
    proven: bool
    line: tuple[Move, ...]
    """South's bid and 13 cards that reach the best score."""
