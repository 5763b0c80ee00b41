"""Keys of each day's deal, par, best line and unfinished proof."""

from datetime import date

UNCLOSED = "days:unclosed"


def solution(on: date) -> str:
    return f"solution:{{{on}}}"


def day(on: date) -> str:
    return f"day:{{{on}}}"
