"""The four bots: a view in, a move out."""

from dataclasses import dataclass

from daily.bots.reasons import QUICK_GLANCE, explain, reason_for, sampled_rival
from daily.bots.reasons.goals import Goal
from daily.bots.reasons.wording import Reason
from daily.bots.registry import DAILY_VERSION, bot_version
from daily.bots.version import Level
from daily.spades import Move, View


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason

    @property
    def goal(self) -> Goal:
        return self.reason.goal


def choose(level: Level, view: View, *, version: int = DAILY_VERSION) -> Move:
    """The bot's move, which depends on the view alone. Raises `ImpossibleView` unless the seat has one to make."""
    return bot_version(version, view.rules).choose(Level(level), view)


def advise(level: Level, view: View, *, version: int = DAILY_VERSION) -> Advice:
    """The move that `choose` makes, with its reason."""
    move = choose(level, view, version=version)
    if level == Level.HARD:
        return Advice(move, explain(view, move, version=version))
    return Advice(move, reason_for(view, move, sampled_rival(view, move, version, QUICK_GLANCE)))


def warm_up(version: int = DAILY_VERSION) -> None:
    """Compile that version's kernels, or load them from the cache, so that no later call waits."""
    bot_version(version).warm_up()
