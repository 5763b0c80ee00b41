"""The four bots: a view in, a move out."""

from collections.abc import Callable
from dataclasses import dataclass

from daily.bots.endings import MARGIN
from daily.bots.reasons import explain, reason_for
from daily.bots.reasons.goals import Goal
from daily.bots.reasons.passes import HIGH, strength
from daily.bots.reasons.rivals import sampled_rivals
from daily.bots.reasons.wording import Reason
from daily.bots.registry import DAILY_VERSION, WITHOUT_PARTNERS, bot_version, tracer
from daily.bots.version import Level, Version
from daily.spades import DECK, Deal, Move, Pass, View

_LAYOUTS = 512
_GLANCE = (32,)
"""Layouts, for the reason of a bot that takes no time over the move itself."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason

    @property
    def goal(self) -> Goal:
        return self.reason.goal


def choose(level: Level, view: View, *, version: int = DAILY_VERSION) -> Move:
    """The bot's move, which depends on the view alone. Raises `ImpossibleView` unless the seat has one to make."""
    bot = bot_version(version, view.rules)
    move = bot.choose(Level(level), view)
    return _given_back(bot, view, move) if isinstance(move, Pass) and view.received and level == Level.HARD else move


def _given_back(bot: Version, view: View, searched: Pass) -> Move:
    """The search weighs each card alone, on few layouts. A high one for the Nil bidder must stand a longer look."""
    low = bot.choose(Level.MEDIUM, view)
    assert isinstance(low, Pass)
    if max(map(strength, searched.cards)) < max(HIGH, max(map(strength, low.cards)) + 1):
        return searched
    high_total, low_total = bot.sample_endings(view, [searched, low], _LAYOUTS)[..., MARGIN].sum(axis=1)
    # A fifth of the Nil: well beyond the sample's noise, since to the partner it looks like a blunder.
    return searched if 5 * (high_total - low_total) > _LAYOUTS * view.rules.nil_points else low


def advise(level: Level, view: View, *, version: int = DAILY_VERSION) -> Advice:
    """The move that `choose` makes, with its reason."""
    move = choose(level, view, version=version)
    if level == Level.HARD:
        return Advice(move, explain(view, move, version=version))
    return Advice(move, reason_for(view, move, next(sampled_rivals(view, move, version, _GLANCE), None), quick=True))


def warm_up(version: int = DAILY_VERSION) -> None:
    """Compile that version's kernels for every seating, or load them from the cache, so that no later call waits."""
    for family in families(version):
        family()


def families(version: int) -> list[Callable[[], None]]:
    """The parts of `warm_up`, which compile apart. The daily deal's comes first."""
    deal = Deal.start([DECK[seat::4] for seat in range(4)], dealer=3)

    def with_partners() -> None:
        bot_version(version).warm_up()
        bot_version(version).face_up(deal).make(1)
        tracer().play_outs(deal.view(), None, tracer().layouts(deal.view(), 1))

    def without_partners() -> None:
        if version in WITHOUT_PARTNERS:
            WITHOUT_PARTNERS[version]().warm_up()

    return [with_partners, without_partners]
