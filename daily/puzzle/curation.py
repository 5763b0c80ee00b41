"""Choosing a date's deal from its seeded candidates. The budget is counted in games, so the choice is repeatable."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from heapq import nlargest

import numpy as np

from daily.bots import DAILY_VERSION
from daily.bots.endings import Numbers
from daily.bots.field import RECORD_SIZE, draw_field
from daily.puzzle import calendar
from daily.puzzle.day import Day, DayKind, Draw, draw_day
from daily.puzzle.lines import par_game
from daily.puzzle.merit import is_of_kind, merit, promise
from daily.puzzle.simulation import Simulation


@dataclass(frozen=True)
class Round:
    deals: int
    players: int


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Each round takes the best deals of the one before, and seats a larger field at them."""

    cheap: tuple[Round, ...]
    real: tuple[Round, ...]


FULL_BUDGET = Budget(cheap=(Round(4000, 40), Round(400, 200)), real=(Round(70, 20), Round(24, 60), Round(6, 160)))


def kind_of(seed: str, on: date) -> DayKind:
    """Never the kind of the day before, and otherwise not to be guessed from other days."""
    kinds = list(DayKind)
    if calendar.number(on) % 2:
        neighbours = {kind_of(seed, on + side * calendar.ONE_DAY) for side in (-1, 1)}
        kinds = [kind for kind in kinds if kind not in neighbours]
    return kinds[Draw(seed, on, "kind").below(len(kinds))]


def choose_day(seed: str, on: date, budget: Budget = FULL_BUDGET, bot_version: int = DAILY_VERSION) -> Day:
    """The date's deal: many candidates are screened by cheap play-outs, and the best few meet the real bots."""
    kind = kind_of(seed, on)
    bags = (7 + Draw(seed, on, "bags").below(3) if kind is DayKind.BAGS else 0, 0)
    field = draw_field(Draw(seed, on, "field").below, max(each.players for each in (*budget.cheap, *budget.real)))
    judges: list[Callable[[_Candidate], int]] = [
        *(partial(_screen, kind, field[: each.players]) for each in budget.cheap),
        *(partial(_confirm, kind, field[: each.players]) for each in budget.real),
    ]
    first, *later = (each.deals for each in (*budget.cheap, *budget.real))
    days = (replace(draw_day(seed, on, number, bot_version), bags=bags) for number in range(first))
    left: Iterable[_Candidate] = map(_Candidate, days)
    for judge, places in zip(judges, (*later, 1), strict=True):
        left = nlargest(places, left, key=judge)
    (chosen,) = left
    return replace(chosen.day, kind=kind.value if is_of_kind(kind, chosen.games, chosen.day) else None)


class _Candidate:
    def __init__(self, day: Day) -> None:
        self.day, self.simulation = day, Simulation(day)
        self.games = np.zeros((0, RECORD_SIZE), np.int64)
        self.cheap_promise = 0

    @cached_property
    def par(self) -> int:
        return par_game(self.day).margin()


def _screen(kind: DayKind, field: Numbers, candidate: _Candidate) -> int:
    candidate.cheap_promise = promise(kind, candidate.simulation.quick_games(field), candidate.day)
    return candidate.cheap_promise


def _confirm(kind: DayKind, field: Numbers, candidate: _Candidate) -> int:
    earlier = candidate.games
    candidate.games = np.concatenate([earlier, candidate.simulation.games(field[len(earlier) :])])
    if len(earlier):
        return merit(kind, candidate.games, candidate.day, candidate.par)
    # So few real games are noisy enough for the cheap ones to still have a say.
    return promise(kind, candidate.games, candidate.day) + candidate.cheap_promise
