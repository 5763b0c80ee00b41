"""Choosing a date's deal: one on which good play wins. The budget is counted in games, so the choice is repeatable."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from daily.bots import DAILY_VERSION, Level
from daily.bots.endings import MARGIN, Numbers
from daily.bots.field import BREADTH, DAILY, HARD
from daily.bots.registry import bot_version
from daily.puzzle.day import Day, DayKind, Draw, draw_day
from daily.puzzle.decisions import clarity, decisions, mindless_scores
from daily.puzzle.kinds import is_of_kind, kind_of
from daily.puzzle.merit import difficulty, merit
from daily.puzzle.players import ROTATION, draw_field
from daily.puzzle.simulation import Simulation

_WRONG_KIND = 35
_PROVABLE_BREADTH = 14
"""In bits. Each one more doubles the lines that a proof must rule out."""
_BATCH = 50


class Round(NamedTuple):
    deals: int
    rotations: int
    """Of the field's styles."""


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Each round takes the best deals of the one before."""

    quick: tuple[Round, ...]
    """Nobody searches in these, and everybody wavers, so a deal does well only if skill pays however luck runs."""
    trial: Round
    """Against the real bots, with the daily bot standing in for Hard."""
    real: tuple[Round, ...]


FULL_BUDGET = Budget(
    quick=(Round(5000, 1), Round(1200, 6), Round(200, 40)), trial=Round(48, 2), real=(Round(16, 5), Round(5, 20))
)


def choose_day(seed: str, on: date, budget: Budget = FULL_BUDGET, version: int = DAILY_VERSION) -> Day:
    kind = kind_of(seed, on)
    bags = 7 + Draw(seed, on, "bags").below(3) if kind is DayKind.BAGS else 0
    rounds = (*budget.quick, budget.trial, *budget.real)
    judge = _Judge(kind, bags, on, draw_field(Draw(seed, on, "field").below, max(each.rotations for each in rounds)))

    def candidate(number: int) -> Day:
        return replace(draw_day(seed, on, number, version), bags=(bags, 0))

    numbers: Sequence[int] = range(budget.quick[0].deals)
    for deals, rotations in budget.quick:
        numbers = numbers[:deals]
        promise = dict(zip(numbers, judge.quickly(map(candidate, numbers), rotations), strict=True))
        numbers = sorted(numbers, key=promise.__getitem__, reverse=True)
    left = [_Candidate(candidate(number), promise[number]) for number in numbers[: budget.trial.deals]]
    left.sort(key=partial(judge.really, budget.trial.rotations, DAILY), reverse=True)
    *earlier, last = budget.real
    for deals, rotations in earlier:
        left[:deals] = sorted(left[:deals], key=partial(judge.really, rotations, HARD), reverse=True)
    finalists = list(islice(filter(_needs_thought, left), last.deals)) or left[: last.deals]
    chosen = max(
        finalists, key=lambda one: judge.really(last.rotations, HARD, one) + clarity(decisions(one.simulation))
    )
    games = chosen.simulation.games(judge.players(last.rotations))
    named = kind.value if is_of_kind(kind, bags, games) else None
    return replace(chosen.day, kind=named, difficulty=difficulty(games[:, MARGIN]).value)


class _Candidate:
    def __init__(self, day: Day, promise: int) -> None:
        self.day, self.simulation = day, Simulation(day)
        self.promise = promise
        """Its merit in the last of the quick rounds."""


@dataclass(frozen=True)
class _Judge:
    kind: DayKind
    bags: int
    on: date
    field: Numbers

    def players(self, rotations: int) -> Numbers:
        return self.field[: len(ROTATION) * rotations]

    def quickly(self, days: Iterable[Day], rotations: int) -> Iterator[int]:
        days, players = iter(days), self.players(rotations)
        while batch := list(islice(days, _BATCH)):
            games = np.stack([bot_version(day.bot_version).quick_games(day.deal, players) for day in batch])
            breadths = (games[..., BREADTH].sum(axis=1) // len(players)).tolist()
            for points, breadth in zip(self._points(games).tolist(), breadths, strict=True):
                yield points - 2 * max(0, breadth.bit_length() - _PROVABLE_BREADTH)

    def really(self, rotations: int, expert: int, candidate: _Candidate) -> int:
        players = self.players(rotations)
        # A bid's change can equal a level's code, but it never follows Hard's bid.
        stood_in = np.where((players == HARD) & (players[:, [0]] == HARD), expert, players)
        # The quick games keep a say, since one set of real replies may flatter a style by luck.
        return int(self._points(candidate.simulation.games(stood_in))) + candidate.promise // 2

    def _points(self, games: Numbers) -> Numbers:
        return merit(games[..., MARGIN], self.on) - _WRONG_KIND * ~is_of_kind(self.kind, self.bags, games)


def _needs_thought(candidate: _Candidate) -> bool:
    par = candidate.simulation.start.score(Level.HARD)
    return all(score < par for score in mindless_scores(candidate.simulation))
