"""Sifting shuffles for deals on which the odds and the cards agree. The budget is in games, so it is repeatable."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from daily.bots.endings import MARGIN, Numbers
from daily.bots.field import BREADTH
from daily.bots.registry import bot_version
from daily.deals.board import Board
from daily.deals.flaws import is_flawed
from daily.deals.merit import POINT, merit
from daily.deals.players import Tier, draw_field, of_tier
from daily.deals.simulation import Simulation

_BATCH = 50
_LIKELY_GAIN = 2 * POINT
"""About what a trial can add to a deal's merit."""
_MERIT = attrgetter("merit")


class Round(NamedTuple):
    deals: int
    ladders: int
    """How many players of each tier try each deal."""


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Each round takes the best deals of the one before."""

    quick: tuple[Round, ...]
    """In these every seat plays without search and with some randomness, so a deal does well only if skill pays."""
    par: Round
    """The bids are the real bots', and par stands for the experts."""
    trial_ladders: int
    """The better tiers of these meet the real bots, on as many deals as it takes to find the best fair one."""


Misfit = Callable[[Numbers, int | None], Numbers]
"""The merit that each deal in ``games[deal, player]`` loses for not being as wanted. A lone deal comes with its par."""


class Tried(NamedTuple):
    simulation: Simulation
    games: Numbers
    """Of its last round."""
    merit: int
    """Averaged with that of earlier rounds, since one set of real replies may favour a tier by luck."""


def _no_misfit(games: Numbers, par: int | None) -> Numbers:
    return np.zeros(len(games), np.int64)


def sift(
    draw: Callable[[int], Board], below: Callable[[int], int], budget: Budget, misfit: Misfit = _no_misfit
) -> Iterator[Tried]:
    """The deals that reach the round of par: the fair ones, about the best first, and then the flawed.

    ``draw`` gives a shuffle by its number, and ``below`` draws the players.
    """
    boards: Iterable[Board] = map(draw, range(budget.quick[0].deals))
    for (_, ladders), (kept, _) in zip(budget.quick, (*budget.quick[1:], budget.par), strict=True):
        best = nlargest(kept, _rated_quickly(boards, draw_field(below, ladders), misfit), key=lambda found: found[1])
        boards = [board for board, _ in best]
    players, trial = draw_field(below, budget.par.ladders), draw_field(below, budget.trial_ladders)
    untried = sorted((_against_par(board, quick_merit, players, misfit) for board, quick_merit in best), key=_MERIT)
    tried, flawed = list[Tried](), []
    while untried or tried:
        # Real games are slow, so a deal is tried only while it might overtake the best so far.
        while untried and (not tried or untried[-1].merit + _LIKELY_GAIN > tried[-1].merit):
            insort(tried, _against_real_bots(untried.pop(), trial, misfit), key=_MERIT)
        if is_flawed((one := tried.pop()).simulation):
            # A simulation keeps every game played in it, which is too much to hold for hundreds of deals.
            flawed.append(one._replace(simulation=Simulation(one.simulation.board)))
        else:
            yield one
    yield from flawed


def _rated_quickly(boards: Iterable[Board], players: Numbers, misfit: Misfit) -> Iterator[tuple[Board, int]]:
    boards = iter(boards)
    while batch := list(islice(boards, _BATCH)):
        games = np.stack([bot_version(board.bot_version).quick_games(board.deal, players) for board in batch])
        yield from zip(batch, (merit(games[..., MARGIN]) - misfit(games, None)).tolist(), strict=True)


def _against_par(board: Board, quick_merit: int, players: Numbers, misfit: Misfit) -> Tried:
    simulation = Simulation(board)
    games = simulation.quick_games(players)
    of_tier(games[:, MARGIN], Tier.EXPERT)[:] = simulation.par
    return _weighed(simulation, games, quick_merit, misfit)


def _against_real_bots(tried: Tried, players: Numbers, misfit: Misfit) -> Tried:
    # Careless games cost the most, having little in common, and quick ones tell as much of them.
    games, better = tried.simulation.quick_games(players), np.arange(len(players)) % len(Tier) <= Tier.CLUB
    games[better, :BREADTH] = tried.simulation.games(players[better])
    return _weighed(tried.simulation, games, tried.merit, misfit)


def _weighed(simulation: Simulation, games: Numbers, earlier: int, misfit: Misfit) -> Tried:
    (points,) = merit(games[:, MARGIN]) - misfit(games[None], simulation.par)
    return Tried(simulation, games, (int(points) + earlier) // 2)
