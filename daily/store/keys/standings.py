"""Keys of the standings."""

from datetime import date


def board(on: date) -> str:
    return f"board:{{{on}}}"


def histogram(on: date) -> str:
    return f"histogram:{{{on}}}"
