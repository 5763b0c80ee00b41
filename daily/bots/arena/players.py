"""Who can take a seat: one of our levels, or any program that speaks the bot protocol."""

import json
import os
import select
import shlex
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from daily.bots import Level, choose
from daily.spades import Card, Move, SpadesError, View, view_to_json

Player = Callable[[View], Move]

MAX_ANSWER_BYTES = 65_536


class BotFailure(Exception):
    """An outside bot did not start, fell silent or broke the protocol."""


@contextmanager
def seated(name: str, patience: float) -> Iterator[Player]:
    """A level by its name, or else the command line of an outside bot, which has ``patience`` seconds for a move."""
    if name in tuple(Level):
        yield partial(choose, Level(name))
        return
    try:
        process = subprocess.Popen(shlex.split(name), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    except (OSError, ValueError, IndexError) as error:
        raise BotFailure(
            f"{name!r} is neither a level ({', '.join(Level)}) nor a command that starts: {error}"
        ) from None
    with process:
        try:
            yield partial(_ask, name, process, patience)
        finally:
            process.kill()


def _ask(name: str, process: subprocess.Popen[bytes], patience: float, view: View) -> Move:
    assert process.stdin is not None
    assert process.stdout is not None
    question = json.dumps(view_to_json(view))
    # A bot that has stopped is reported below, when its output ends.
    with suppress(BrokenPipeError):
        process.stdin.write(question.encode() + b"\n")
    line, deadline = b"", time.monotonic() + patience
    while not line.endswith(b"\n") and len(line) <= MAX_ANSWER_BYTES:
        if not select.select([process.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
            raise BotFailure(f"{name!r} gave no answer within {patience:g} s to {question}")
        if not (more := os.read(process.stdout.fileno(), MAX_ANSWER_BYTES)):
            raise BotFailure(f"{name!r} stopped without answering {question}")
        line += more
    with suppress(ValueError, TypeError, KeyError, RecursionError, SpadesError):
        answer = json.loads(line)
        move: Move = answer["bid"] if view.bidding else Card(answer["card"])
        if move in view.legal and not isinstance(move, bool | float):
            return move
    raise BotFailure(f"{name!r} answered {line.decode(errors='replace').strip():.200}, not a legal move, to {question}")
