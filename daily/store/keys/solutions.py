"""Keys of each day's par, best line and unfinished proof."""

from datetime import date


def solution(on: date) -> str:
    return f"solution:{{{on}}}"
