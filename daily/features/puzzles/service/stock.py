"""The site's puzzles: the starting set, which comes with the program, and those that the worker has added."""

import gzip
import hashlib
import random
from collections.abc import Iterable
from datetime import timedelta
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import NamedTuple

from daily.features.puzzles.store import catalogue
from daily.features.puzzles.store.packed import unpack_puzzle
from daily.jobs import Lane, job
from daily.refusals import N_, NotFound
from daily.site import Site
from daily.trainer.mining import mine_game, mine_hard
from daily.trainer.puzzle import Heading, Puzzle
from daily.trainer.rating import Rating
from daily.trainer.themes import Theme

MOST_PUZZLES = 20_000
_SEED_DEVIATION = 200
_GAMES_A_ROUND = 4
"""Games played for each theme in one round of mining. A round takes about two seconds."""
_HARD_GAMES = 100
"""About two seconds more. One game in 130 has a hard puzzle."""

_read = lru_cache(maxsize=256)(unpack_puzzle)


class StartingSet(NamedTuple):
    name: str
    stored: dict[str, bytes]
    headings: list[Heading]


@cache
def starting_set() -> StartingSet:
    """Links and attempts name its puzzles, so a release may add to it but never take away."""
    packed = files("daily.trainer").joinpath("starting_set.jsonl.gz").read_bytes()
    lines = gzip.decompress(packed).splitlines()
    headings = list(map(Heading.of, lines))
    stored = {heading.id: line for heading, line in zip(headings, lines, strict=True)}
    return StartingSet(hashlib.sha256(packed + b"bounded").hexdigest()[:12], stored, headings)


def puzzle_named(site: Site, name: str) -> Puzzle:
    if (stored := starting_set().stored.get(name) or catalogue.mined(site, name)) is None:
        raise NotFound(N_("There is no puzzle at this link."))
    return _read(stored)


def keep_indexed(site: Site) -> None:
    if not catalogue.is_indexed(site, starting_set().name):
        # An overflowed rating left its puzzle at the far end of the index, where it would never be chosen again.
        for puzzle in (puzzle_named(site, name) for name in catalogue.overflowed(site)):
            catalogue.rate(site, puzzle.id, puzzle.theme, partial(_present_rating, site, puzzle))
        catalogue.index(site, starting_set().name, starting_set().headings)


def size(site: Site) -> int:
    return len(starting_set().stored) + catalogue.mined_count(site)


def add(site: Site, puzzles: Iterable[Puzzle]) -> int:
    """Add puzzles to the stock. Returns how many were stored: those that were new, while there was room."""
    known = starting_set().stored
    new = (puzzle for puzzle in puzzles if puzzle.id not in known)
    return sum(catalogue.add(site, puzzle, MOST_PUZZLES - len(known)) for puzzle in new)


@job("mine-puzzles", Lane.SPARE, every=timedelta(minutes=10))
def mine_more(site: Site) -> None:
    if size(site) < MOST_PUZZLES:
        luck = random.SystemRandom()
        add(site, (puzzle for theme in [*Theme] * _GAMES_A_ROUND for puzzle in mine_game(luck, theme)))
        add(site, (puzzle for _ in range(_HARD_GAMES) for puzzle in mine_hard(luck)))


def rating_of(site: Site, puzzle: Puzzle) -> Rating:
    return _present_rating(site, puzzle, catalogue.rating(site, puzzle.id))


def rate(site: Site, puzzle: Puzzle, solver: Rating, solved: bool) -> None:
    """Update the puzzle's rating after an attempt. It wins if the solver fails."""
    game = solver, float(not solved)
    catalogue.rate(site, puzzle.id, puzzle.theme, lambda kept: _present_rating(site, puzzle, kept).after([game]))


def _present_rating(site: Site, puzzle: Puzzle, stored: Rating | None) -> Rating:
    return (stored or Rating(puzzle.rating, _SEED_DEVIATION)).as_of(site.sure_now().date())
