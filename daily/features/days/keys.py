"""Keys of each day's deal, par, best line and unfinished proof, and of the dates whose deal is awaited."""

from datetime import date

UNCLOSED = "days:unclosed"
AWAITED = "days:awaited"


def solution(on: date) -> str:
    return f"solution:{{{on}}}"


def day(on: date) -> str:
    return f"day:{{{on}}}"
