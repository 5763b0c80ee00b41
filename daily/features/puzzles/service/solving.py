"""Choosing a player's next puzzle, and their one rated attempt at it."""

import random
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from daily.features.players.service.players import Player
from daily.features.puzzles.service import stock
from daily.features.puzzles.store import catalogue, solvers
from daily.features.puzzles.values import Solver, Tried
from daily.refusals import N_, Conflict
from daily.site import Site
from daily.spades import parse_move
from daily.storage import aside
from daily.storage.together import each, together
from daily.trainer.puzzle import Attempt, Puzzle
from daily.trainer.rating import Rating
from daily.trainer.themes import Score, Theme, added

MOST_UNDER_WAY = 20
_FIRST_RATING = 1150
# A puzzle is looked for this far below the player's rating, so that about two in three are solved.
_EASIER_BY = (-30, 270)
_NEAR_ENOUGH = 150
_LOOKS = {0: 8} | dict.fromkeys((-800, -400, -200, -100, 100, 200, 400, 800), 1)
"""How many puzzles are looked at on each side of a rating, by its distance from the one that is wanted."""


class FirstAttempt(NamedTuple):
    attempt: Attempt
    rating: Rating
    """The player's present rating."""
    gain: int | None
    """None until the attempt is over."""


def next_puzzle(site: Site, player: str, theme: Theme | None = None) -> str | None:
    """The puzzle to offer: one that is under way, or else the same one until it is tried.

    None if all have been tried.
    """
    solver = solvers.load(site, player)
    if not solver.themes and not solver.under_way:
        # Newcomers all get the same puzzle, so that nothing is stored for someone who only looks.
        return _first_puzzle(theme or Theme.BREAKING)
    waiting = [*solver.under_way, *filter(None, [solver.offered.get(theme or "")])]
    with together(site) as start:
        untried = start(solvers.untried, site, player, waiting)
        start(stock.keep_indexed, site)
    if untried.value:
        return untried.value[0]
    chosen = choose(site, player, solver.rating, theme)
    return chosen and _offer(site, player, theme or "", solver.offered.get(theme or ""), chosen)


def _offer(site: Site, player: str, theme: str, last: str | None, chosen: str) -> str:
    """Offer the chosen puzzle in place of the ``last``, or else the one that another request has chosen first."""

    def edit(solver: Solver) -> tuple[Solver, None]:
        nonlocal chosen
        if (offered := solver.offered.get(theme)) and offered != last:
            chosen = offered
        return replace(solver, offered=solver.offered | {theme: chosen}), None

    solvers.change(site, player, chosen, edit)
    return chosen


def choose(site: Site, player: str, rating: Rating, theme: Theme | None) -> str | None:
    """An untried puzzle near that rating, of any theme that has one. Only some themes have hard ones.

    A few of one theme nearly always include one. Otherwise it takes the nearest of a few of each theme. Only for a
    player who has tried every one of those does it look at all.
    """
    wanted = round(rating.value - random.uniform(*_EASIER_BY))
    themes = [theme] if theme else random.sample(list(Theme), len(Theme))
    seen: dict[str, float] = {}
    for looked_in in (themes[:1], themes[1:]):
        for found in each(site, partial(_untried_around, site, player, wanted), looked_in):
            if (nearest := _nearest(found, wanted)) and abs(found[nearest] - wanted) <= _NEAR_ENOUGH:
                return nearest
            seen |= found
    if seen:
        return _nearest(seen, wanted)
    with together(site) as start:
        tried = start(solvers.names_tried, site, player)
        every = [start(catalogue.around, site, one, wanted, stock.MOST_PUZZLES) for one in themes]
    return _nearest({name: level for one in every for name, level in one.value if name not in tried.value}, wanted)


def _untried_around(site: Site, player: str, rating: int, theme: Theme) -> dict[str, float]:
    near = dict(chain(*each(site, lambda away: catalogue.around(site, theme, rating + away, _LOOKS[away]), _LOOKS)))
    return {name: near[name] for name in solvers.untried(site, player, list(near))}


def _nearest(ratings: dict[str, float], wanted: int) -> str | None:
    return min(ratings, key=lambda name: (abs(ratings[name] - wanted), name), default=None)


def solver_of(site: Site, player: str) -> Solver:
    return solvers.load(site, player)


def tried_by_either(site: Site, one: str, other: str) -> int:
    """How many puzzles. It reads the names only of whoever has tried fewer."""
    counts = each(site, lambda player: (solvers.load(site, player).score.tried, player), (one, other))
    (_, fewer), (count, more) = sorted(counts)
    return count + len(solvers.untried(site, more, list(solvers.names_tried(site, fewer))))


def rating_now(site: Site, solver: Solver) -> Rating:
    return solver.rating.as_of(site.sure_now().date())


def first_attempt(site: Site, player: str, puzzle: Puzzle) -> FirstAttempt:
    with together(site) as start:
        solver, tried = start(solvers.load, site, player), start(solvers.tried, site, player, [puzzle.id])
    over = tried.value.get(puzzle.id)
    moves = over.moves if over else solver.value.under_way.get(puzzle.id, [])
    return FirstAttempt(
        Attempt.of(puzzle, list(map(parse_move, moves))), rating_now(site, solver.value), over and over.gain
    )


def keep(site: Site, player: str, attempt: Attempt) -> bool:
    """Store a first attempt's latest move, and rate it if it is over. False if another request has moved first."""
    puzzle, made = attempt.puzzle, list(map(str, attempt.moves))
    opponent, ended = stock.rating_of(site, puzzle), list[tuple[Rating, bool]]()

    def edit(solver: Solver) -> tuple[Solver, Tried | None]:
        ended.clear()
        if len(solver.under_way.get(puzzle.id, [])) != len(made) - 1 or solvers.tried(site, player, [puzzle.id]):
            return solver, None
        others = {name: moves for name, moves in solver.under_way.items() if name != puzzle.id}
        if len(made) == 1 and len(others) >= MOST_UNDER_WAY:
            raise Conflict(N_("You have {limit} puzzles unfinished. Finish one of them first."), limit=MOST_UNDER_WAY)
        if attempt.solved is None:
            return replace(solver, under_way=others | {puzzle.id: made}), None
        before = rating_now(site, solver)
        rating = before.after([(opponent, float(attempt.solved))])
        themes = added(solver.themes, {puzzle.theme: Score(1, attempt.solved)})
        ended.append((before, attempt.solved))
        tried = Tried(made, attempt.solved, round(rating.value) - round(before.value))
        return replace(solver, rating=rating, themes=themes, under_way=others), tried

    saved = solvers.change(site, player, puzzle.id, edit)
    if saved and ended:
        stock.rate(site, puzzle, *ended[0])
    return saved


def join(site: Site, kept: str, gone: str) -> None:
    """Keep the more certain of the two ratings.

    Where both tried a puzzle, keep the better attempt and set the other aside.
    """
    own, theirs, mark = solvers.all_tried(site, kept), solvers.all_tried(site, gone), Player(gone).handle
    both, standing = own.keys() & theirs.keys(), theirs | own

    def set_aside(name: str, attempt: dict[str, object]) -> None:
        aside.keep(site, kept, "puzzles", f"{name} {mark}", {"id": name, **attempt, "practice": True})

    def count_once(name: str) -> dict[Theme, Score]:
        standing[name], second = sorted((own[name], theirs[name]), key=lambda attempt: not attempt.solved)
        if second != standing[name]:
            set_aside(name, second._asdict())
        return {stock.puzzle_named(site, name).theme: Score(-1, -(own[name].solved and theirs[name].solved))}

    twice = each(site, count_once, both)

    def joined(mine: Solver, other: Solver) -> Solver:
        rating = min(mine, other, key=lambda each: (not each.themes, rating_now(site, each).deviation)).rating
        under_way = {name: moves for name, moves in (other.under_way | mine.under_way).items() if name not in standing}
        for name, moves in (*mine.under_way.items(), *other.under_way.items()):
            if under_way.get(name) != moves:
                set_aside(name, {"moves": moves, "solved": None})
        return Solver(rating, added(mine.themes, other.themes, *twice), under_way, other.offered | mine.offered)

    solvers.join(site, kept, gone, mark, joined, {name: standing[name] for name in theirs})


@cache
def _first_puzzle(theme: Theme) -> str:
    headings = (heading for heading in stock.starting_set().headings if heading.theme is theme)
    return min(headings, key=lambda heading: abs(heading.rating - _FIRST_RATING)).id
