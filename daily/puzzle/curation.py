"""Choosing a date's deal from its seeded candidates. The budget is counted in games, so the choice is repeatable."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from daily.puzzle import calendar
from daily.puzzle.day import Day, DayKind, Draw, draw_day
from daily.puzzle.lines import par_game
from daily.puzzle.merit import is_of_kind, merit
from daily.puzzle.simulation import Table, cheap_games, draw_field

_CHEAP_PLAYERS = 60


@dataclass(frozen=True, kw_only=True)
class Budget:
    candidates: int
    rounds: tuple[tuple[int, int], ...]
    """For each round against the real bots: how many deals are left in it, and the field's size by its end."""


FULL_BUDGET = Budget(candidates=2500, rounds=((32, 25), (10, 70), (4, 160)))


def kind_of(seed: str, on: date) -> DayKind:
    """Never the kind of the day before, and otherwise not to be guessed from other days."""
    kinds = list(DayKind)
    if calendar.number(on) % 2:
        neighbours = {kind_of(seed, on + side * calendar.ONE_DAY) for side in (-1, 1)}
        kinds = [kind for kind in kinds if kind not in neighbours]
    return kinds[Draw(seed, on, "kind").below(len(kinds))]


def choose_day(seed: str, on: date, budget: Budget = FULL_BUDGET) -> Day:
    """The date's deal: many candidates are screened by cheap play-outs, and the best few meet the real bots."""
    kind = kind_of(seed, on)
    bags = (7 + Draw(seed, on, "bags").below(3) if kind is DayKind.BAGS else 0, 0)
    field = draw_field(Draw(seed, on, "field").below, max(_CHEAP_PLAYERS, budget.rounds[-1][1]))

    merits: dict[Day, int] = {}
    for candidate in range(budget.candidates):
        day = replace(draw_day(seed, on, candidate), bags=bags)
        records = cheap_games(day, field[:_CHEAP_PLAYERS])
        if candidate == 0 or is_of_kind(kind, records):
            merits[day] = merit(kind, records)

    days = _leaders(merits, budget.rounds[0][0])
    tables, pars = {day: Table(day) for day in days}, {}
    games, played = dict.fromkeys(days, records[:0]), 0
    for entrants, players in budget.rounds:
        days, merits = _leaders(merits, entrants), {}
        for day in days:
            games[day] = np.concatenate([games[day], tables[day].games(field[played:players])])
            if played and day not in pars:
                pars[day] = par_game(day).margin()
            merits[day] = merit(kind, games[day], pars.get(day))
        played = players

    (chosen,) = _leaders(merits, 1)
    return replace(chosen, kind=kind.value if is_of_kind(kind, games[chosen]) else None)


def _leaders(merits: dict[Day, int], count: int) -> list[Day]:
    return sorted(merits, key=merits.__getitem__, reverse=True)[:count]
