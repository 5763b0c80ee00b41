"""A game's accuracy."""

from typing import NamedTuple, Self

from daily.coach import Mark

_MARKS = (Mark.GOOD, Mark.SLIP, Mark.MISTAKE, Mark.BLUNDER)
"""The order is part of the stored format."""


class Accuracy(NamedTuple):
    value: int
    """0 to 100."""
    marks: tuple[Mark, ...]
    """The bid's, and then each card's."""

    def to_bytes(self) -> bytes:
        """The value, and two bits for each mark, below a bit that shows where they end."""
        marks = sum(_MARKS.index(mark) << 2 * move for move, mark in enumerate(self.marks))
        return bytes([self.value]) + (marks + (1 << 2 * len(self.marks))).to_bytes(4)

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        marks = int.from_bytes(stored[1:])
        return cls(stored[0], tuple(_MARKS[marks >> bit & 3] for bit in range(0, marks.bit_length() - 1, 2)))

    @classmethod
    def from_words(cls, stored: bytes) -> Self:
        """As formats 1 and 2 have it: the value, and a letter for each mark."""
        value, letters = stored.split()
        return cls(int(value), tuple(_MARKS[b"gsmb".index(letter)] for letter in letters))
