"""``daily bot``: the bot protocol on standard input and output."""

import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from daily.bots import Level, advise
from daily.spades import Card, SpadesError, move_to_json, view_from_json

MAX_LINE_BYTES = 65_536


@click.command()
@click.argument("level", type=click.Choice([level.value for level in Level]))
def command(level: str) -> None:
    """Answer each view on standard input with a move.

    One JSON view a line goes in, and one line comes out: {"bid": 4, "why": "..."}, {"card": "AS", "why": "..."},
    or {"error": "..."} for a view that is impossible.
    """
    for line in _lines(sys.stdin.buffer):
        print(json.dumps(_answer(Level(level), line)), flush=True)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, cut off just past the limit so that an endless one cannot fill the memory."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        yield line


def _answer(level: Level, line: bytes) -> dict[str, object]:
    if len(line) > MAX_LINE_BYTES:
        return {"error": f"a line is at most {MAX_LINE_BYTES} bytes"}
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": "the line is not JSON"}
    try:
        advice = advise(level, view_from_json(data))
    except SpadesError as error:
        return {"error": str(error)}
    key = "card" if isinstance(advice.move, Card) else "bid"
    return {key: move_to_json(advice.move), "why": advice.reason.sentence()}
