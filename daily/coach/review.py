"""A whole review: the decisions, and how much of the score was play and how much luck."""

from collections.abc import Callable
from dataclasses import dataclass

from daily.bots import DAILY_VERSION
from daily.coach.pricing import Decision, price
from daily.spades import Deal, Pass, Seat

_LEADING_MISTAKES = 3


@dataclass(frozen=True)
class Review:
    """``score == outlook - cost + luck``, exactly."""

    decisions: tuple[Decision, ...]
    """In order. Passing cards is not among them, nor is a choice made before seeing any."""
    score: int

    @property
    def outlook(self) -> int:
        """What the hand was worth at the first decision."""
        return self.decisions[0].outlook

    @property
    def cost(self) -> int:
        return sum(decision.cost for decision in self.decisions)

    @property
    def luck(self) -> int:
        """Whatever the seat's mistakes do not explain: where the cards lay, and what the others did."""
        return self.score - self.outlook + self.cost

    @property
    def mistakes(self) -> list[Decision]:
        """The costliest first."""
        return sorted((decision for decision in self.decisions if decision.cost), key=lambda mistake: -mistake.cost)

    @property
    def costliest(self) -> list[Decision]:
        return self.mistakes[:_LEADING_MISTAKES]

    @property
    def swings(self) -> dict[int, int]:
        """By trick, how the outlook moved between that decision and the next. They add up to the luck."""
        later = [*(decision.outlook for decision in self.decisions[1:]), self.score]
        return {decision.trick: then - decision.expected for decision, then in zip(self.decisions, later, strict=True)}

    def at(self, trick: int) -> Decision | None:
        return next((decision for decision in self.decisions if decision.trick == trick), None)


def review_deal(
    deal: Deal, seat: Seat, pause: Callable[[], object] = lambda: None, *, version: int = DAILY_VERSION
) -> Review:
    """Price every decision of one seat in a finished deal, calling ``pause`` often."""
    if not deal.over:
        raise ValueError("only a finished deal can be reviewed")
    decisions = []
    for view, move in deal.history():
        if view.seat == seat and view.hand is not None and not isinstance(move, Pass):
            decisions.append(price(view, move, pause, version=version))
            pause()
    return Review(tuple(decisions), deal.margin(seat.side))
