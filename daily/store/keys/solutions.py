"""Keys of each day's par, best line and unfinished proof, and of the dates whose deal is awaited."""

from datetime import date

AWAITED = "days:awaited"


def solution(on: date) -> str:
    return f"solution:{{{on}}}"
