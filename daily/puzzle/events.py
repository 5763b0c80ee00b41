"""Choosing an event's deals: many on which skill shows, each with a reference field, in groups that are alike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import numpy as np

from daily.bots import DAILY_VERSION
from daily.bots.endings import MARGIN, Numbers
from daily.bots.registry import bot_version
from daily.puzzle.board import Board
from daily.puzzle.contest import EVENT_DEALS, Contest, Version, event_closes
from daily.puzzle.curation import Round
from daily.puzzle.day import Draw, draw_day
from daily.puzzle.merit import ladder
from daily.puzzle.players import BEGINNER, EXPERT, ROTATION, STEADY, STRONG, draw_field, of_styles
from daily.puzzle.simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Each round takes the best deals of the one before. The players of the last are the reference field."""

    quick: tuple[Round, ...]
    real: tuple[Round, ...]
    versions: int


FULL_BUDGET = Budget(quick=(Round(3000, 6),), real=(Round(640, 1), Round(180, 32)), versions=8)


class _Tried(NamedTuple):
    board: Board
    scores: Numbers

    @property
    def version(self) -> Version:
        return Version(self.board, dict(Counter(self.scores.tolist())))


def choose_event(seed: str, monday: date, budget: Budget = FULL_BUDGET) -> Contest:
    tried = _tried(f"{seed}/event", monday, budget)
    groups = _alike(np.array(list(map(_profile, tried))), budget.versions)
    deals = tuple(tuple(tried[place].version for place in group) for group in groups)
    return Contest(monday.isoformat(), deals, event_closes(monday))


def _tried(seed: str, monday: date, budget: Budget) -> list[_Tried]:
    rounds, tried = (*budget.quick, *budget.real), list[_Tried]()
    field = draw_field(Draw(seed, monday, "field").below, max(each.rotations for each in rounds))
    boards = [draw_day(seed, monday, number).board for number in range(rounds[0].deals)]
    for step, (deals, rotations) in enumerate(rounds):
        players, tried = field[: len(ROTATION) * rotations], []
        for board in boards[:deals]:
            if step < len(budget.quick):
                games = bot_version(DAILY_VERSION).quick_games(board.deal, players)
            else:
                games = Simulation(board).games(players)
            tried.append(_Tried(board, games[:, MARGIN].copy()))
        tried.sort(key=lambda one: -int(ladder(one.scores)))
        boards = [one.board for one in tried]
    return tried


def _profile(tried: _Tried) -> list[int]:
    """What players of each strength earn on it, and what a mixed company does."""
    percent = tried.version.percent
    percents = np.array([round(percent(score)) for score in tried.scores.tolist()])
    expert, strong, steady, beginner = (
        int(of_styles(percents, style).mean()) for style in (EXPERT, STRONG, STEADY, BEGINNER)
    )
    return [expert, strong // 2, steady, beginner, expert + steady + beginner]


def _alike(profiles: Numbers, size: int) -> Iterator[list[int]]:
    """For each deal, the closest versions that are left, so that a player earns much the same on any of them."""
    left = np.arange(len(profiles))
    for _deal in range(EVENT_DEALS):
        apart = ((profiles[left, None] - profiles[left]) ** 2).sum(axis=2)
        around = np.argsort(apart, axis=1, kind="stable")[:, :size]
        closest = min(around, key=lambda group: int(apart[np.ix_(group, group)].sum()))
        yield left[closest].tolist()
        left = np.delete(left, closest)
