"""How well deals reward skill, from ``scores[deal, player]``. All in whole numbers, so alike on every machine."""

from datetime import date

import numpy as np

from daily.bots.endings import Flags, Numbers
from daily.puzzle.day import Difficulty
from daily.puzzle.players import BEGINNER, CLUB, EXPERT, GOOD_BIDDER, IMPROVER, STEADY, STRONG, of_styles

CLEAR_WIN = 15
"""Points: more than a bag or two, or one trick of the bid."""

# Who the strong players should beat, and how much each counts.
_RIVALS = ((STEADY, 3), (CLUB, 4), (BEGINNER, 2), (GOOD_BIDDER, 1))
_CROWDED = 22
# The `reach` wanted, from Monday to Sunday.
_WEEK = (65, 55, 45, 40, 30, 15, 40)
_GENTLE_REACH, _HARD_REACH = 52, 28


def merit(scores: Numbers, on: date) -> Numbers:
    """Higher is better. A point is about one percent of the games between a strong player and a weaker one."""
    strong = of_styles(scores, EXPERT, STRONG)
    wins = sum(weight * _wins(strong, of_styles(scores, style)) for style, weight in _RIVALS)
    points = wins // sum(weight for _, weight in _RIVALS)
    points -= np.maximum(0, _commonest(of_styles(scores, EXPERT, STEADY, BEGINNER, GOOD_BIDDER)) - _CROWDED) * 2 // 3
    # Where near neighbours in style all meet one fate, so will styles that are not here.
    points -= np.maximum(0, _commonest(of_styles(scores, STEADY, CLUB)) - _CROWDED) * 2 // 3
    # One or two players say little of how hard a deal is.
    heed = min(of_styles(scores, IMPROVER).shape[-1], 6)
    return np.asarray(points - abs(reach(scores) - _WEEK[on.weekday()]) * heed // 10)


def ladder(scores: Numbers) -> Numbers:
    """The percent of games in which a player beats a weaker one, down to the beginners."""
    strong, steady, club = of_styles(scores, EXPERT, STRONG), of_styles(scores, STEADY), of_styles(scores, CLUB)
    beginner = of_styles(scores, BEGINNER)
    return (2 * _wins(strong, steady) + _wins(strong, club) + _wins(strong, beginner) + _wins(steady, beginner)) // 5


def reach(scores: Numbers) -> Numbers:
    """The percent of players who see the right card more often than not, and are not clearly beaten by an expert."""
    experts = np.sort(of_styles(scores, EXPERT))
    usual = experts[..., [experts.shape[-1] // 2]]
    return _percent(of_styles(scores, IMPROVER) > usual - CLEAR_WIN, -1)


def difficulty(scores: Numbers) -> Difficulty:
    """Of one deal."""
    reached = int(reach(scores))
    return (
        Difficulty.GENTLE
        if reached >= _GENTLE_REACH
        else Difficulty.HARD
        if reached <= _HARD_REACH
        else Difficulty.FAIR
    )


def _wins(strong: Numbers, weaker: Numbers) -> Numbers:
    """The percent of pairs that the strong player wins, a narrow win counting half."""
    leads = strong[..., :, None] - weaker[..., None, :]
    return (_percent(leads > 0, (-1, -2)) + _percent(leads >= CLEAR_WIN, (-1, -2))) // 2


def _commonest(scores: Numbers) -> Numbers:
    """The percent of players on the commonest score."""
    return np.asarray(_percent(scores[..., :, None] == scores[..., None, :], -1).max(axis=-1))


def _percent(flags: Flags, axis: int | tuple[int, int]) -> Numbers:
    counts = flags.sum(axis=axis)
    return np.asarray(100 * counts // (flags.size // counts.size))
