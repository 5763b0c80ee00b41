"""A player's puzzle rating, the attempts that are under way, and every first attempt that is over."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from daily.features.puzzles.values import Solver, Tried
from daily.site import Site
from daily.storage import swapping
from daily.storage.replies import parsed_fields, texts
from daily.storage.swapping import Once

_JOINED = "+"
"""The prefix of the field that marks another record's attempts as joined to this one."""


def solver_key(player: str) -> str:
    return f"solver:{{{player}}}"


def tried_key(player: str) -> str:
    return f"solver:{{{player}}}:tried"


def load(site: Site, player: str) -> Solver:
    solver = swapping.load(site, solver_key(player), Solver)
    return replace(solver, rating=solver.rating.bounded())


def change(site: Site, player: str, puzzle: str, edit: Callable[[Solver], tuple[Solver, Tried | None]]) -> bool:
    """Edit the solver. An edit that returns a `Tried` ends the first attempt, and is dropped if that has ended."""

    def edited(before: Solver) -> tuple[Solver, Once | None]:
        after, tried = edit(before)
        return after, tried and Once(tried_key(player), puzzle, msgspec.json.encode(tried))

    return swapping.change(site, solver_key(player), Solver, edited)


def tried(site: Site, player: str, puzzles: Sequence[str]) -> dict[str, Tried]:
    found = site.redis.hmget(tried_key(player), puzzles) if puzzles else []
    return {one: msgspec.json.decode(stored, type=Tried) for one, stored in zip(puzzles, found, strict=True) if stored}


def untried(site: Site, player: str, puzzles: Sequence[str]) -> list[str]:
    pipeline = site.redis.pipeline(transaction=False)
    for puzzle in puzzles:
        pipeline.hexists(tried_key(player), puzzle)
    return [puzzle for puzzle, known in zip(puzzles, pipeline.execute(), strict=True) if not known]


def names_tried(site: Site, player: str) -> frozenset[str]:
    return frozenset(name for name in texts(site.redis.hkeys(tried_key(player))) if not name.startswith(_JOINED))


def all_tried(site: Site, player: str) -> dict[str, Tried]:
    return dict(sorted(parsed_fields(site.redis.hgetall(tried_key(player)), Tried).items()))


def join(
    site: Site,
    kept: str,
    gone: str,
    mark: str,
    joined: Callable[[Solver, Solver], Solver],
    attempts: dict[str, Tried],
) -> None:
    """The attempts are copied last, so that ``joined`` can tell which puzzles both have tried."""
    if (other := load(site, gone)) == Solver():
        return
    once = Once(tried_key(kept), _JOINED + mark)
    swapping.change(site, solver_key(kept), Solver, lambda own: (joined(own, other), once))
    pipeline = site.redis.pipeline(transaction=False)
    for puzzle, attempt in attempts.items():
        pipeline.hset(tried_key(kept), puzzle, msgspec.json.encode(attempt))
    pipeline.execute()


def forget(site: Site, player: str) -> None:
    site.redis.delete(solver_key(player), tried_key(player))
