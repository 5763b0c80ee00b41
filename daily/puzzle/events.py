"""Choosing an event's deals: many on which skill shows, each with a reference field, in groups that are alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from daily.bots import DAILY_VERSION
from daily.bots.endings import MARGIN, Numbers
from daily.bots.field import DAILY, HARD
from daily.bots.registry import bot_version
from daily.puzzle.board import Board
from daily.puzzle.contest import EVENT_DEALS, Contest, Version, event_closes
from daily.puzzle.curation import Round
from daily.puzzle.day import Draw, draw_day
from daily.puzzle.merit import merit
from daily.puzzle.players import BEGINNER, CLUB, EXPERT, ROTATION, STEADY, STRONG, draw_field, of_styles
from daily.puzzle.simulation import Simulation


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Each round takes the best deals of the one before. The players of the last are the reference field."""

    quick: tuple[Round, ...]
    real: tuple[Round, ...]
    versions: int


FULL_BUDGET = Budget(
    quick=(Round(3000, 1), Round(900, 6), Round(260, 16)), real=(Round(120, 2), Round(68, 32)), versions=8
)


class _Tried(NamedTuple):
    board: Board
    scores: Numbers
    merit: int


def choose_event(seed: str, monday: date, budget: Budget = FULL_BUDGET) -> Contest:
    seed, midweek = f"{seed}/event", monday + timedelta(days=2)
    field = reference_field(Draw(seed, monday, "field"), max(each.rotations for each in (*budget.quick, *budget.real)))
    boards = [draw_day(seed, monday, number).board for number in range(budget.quick[0].deals)]
    tried: list[_Tried] = []
    for step, (deals, rotations) in enumerate((*budget.quick, *budget.real)):
        players, tried = field[: len(ROTATION) * rotations], []
        for board in boards[:deals]:
            quick = step < len(budget.quick)
            games = (
                bot_version(DAILY_VERSION).quick_games(board.deal, players)
                if quick
                else Simulation(board).games(players)
            )
            tried.append(_Tried(board, games[:, MARGIN].copy(), int(merit(games[:, MARGIN], midweek))))
        tried.sort(key=lambda one: -one.merit)
        boards = [one.board for one in tried]
    chosen = tried[: EVENT_DEALS * budget.versions]
    versions = [Version(one.board, dict(Counter(one.scores.tolist()))) for one in chosen]
    profiles = np.array([_profile(version, one.scores) for version, one in zip(versions, chosen, strict=True)])
    groups = _alike(list(range(len(chosen))), profiles, budget.versions)
    return Contest(
        monday.isoformat(), tuple(tuple(versions[at] for at in group) for group in groups), event_closes(monday)
    )


def reference_field(draw: Draw, rotations: int) -> Numbers:
    """The daily bot stands in for Hard, which would take ten times as long."""
    field = draw_field(draw.below, rotations)
    # A bid's change can equal a level's code, but it never follows Hard's bid.
    return np.where((field == HARD) & (field[:, [0]] == HARD), DAILY, field)


def _profile(version: Version, scores: Numbers) -> list[int]:
    """What players of each strength earn on it."""
    percents = np.array([round(version.percent(score)) for score in scores.tolist()])
    return [int(of_styles(percents, *styles).mean()) for styles in ((EXPERT, STRONG), (STEADY,), (CLUB,), (BEGINNER,))]


def _alike(places: list[int], profiles: Numbers, size: int) -> Sequence[list[int]]:
    """Halve them where they differ most, so that each kind of player earns much the same on a deal's every version."""
    if len(places) <= size:
        return [places]
    widest = int(np.argmax(profiles[places].var(axis=0)))
    places = sorted(places, key=lambda place: profiles[place, widest])
    half = len(places) // 2
    return [*_alike(places[:half], profiles, size), *_alike(places[half:], profiles, size)]
