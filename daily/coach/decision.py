"""One move, as the coach sees it: what it cost, its mark, and why the best move is best."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from daily.bots import Goal, Reason
from daily.bots.reasons import obvious_rival, reason_against, reason_for
from daily.bots.reasons.choices import stand_ins
from daily.bots.reasons.comparing import Comparison
from daily.coach.judgement import Judgement
from daily.spades import Move, View


class Mark(StrEnum):
    """A forced move is `GOOD` like any other that costs little, so a row of marks gives nothing away."""

    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_COST = {Mark.BLUNDER: 25, Mark.MISTAKE: 8, Mark.SLIP: 2, Mark.GOOD: 0}


@dataclass(frozen=True)
class Decision:
    """A move that was made, or one that a player asks Teach about."""

    view: View
    judgement: Judgement
    played: Move

    @property
    def trick(self) -> int:
        """1 to 13, or 0 for a bid and for the choice between Blind Nil and looking."""
        return 0 if self.view.bidding else len(self.view.tricks) + 1

    @property
    def best(self) -> Move:
        return self.judgement.best

    @property
    def forced(self) -> bool:
        """There was one legal move, or only cards as good as each other."""
        return len(set(self._stand_in.values())) == 1

    @property
    def is_best(self) -> bool:
        """The move is the best one, or a card equal to it."""
        return self._stand_in[self.played] == self._stand_in[self.best]

    @cached_property
    def cost(self) -> float:
        return self.cost_of(self.played)

    def cost_of(self, move: Move) -> float:
        """In points, to one decimal. A move that is not clearly worse than the best costs nothing."""
        if self._stand_in[move] == self._stand_in[self.best]:
            return 0.0
        rival = self._against(move)
        return round(rival.gain, 1) if rival.clear else 0.0

    @property
    def costs(self) -> dict[Move, float]:
        """Of every legal move but a pass, which has no price."""
        return {} if self.view.passing else {move: self.cost_of(move) for move in self.view.legal}

    @property
    def leading_costs(self) -> list[tuple[Move, float]]:
        """Of the best move, the one made and a few more, the cheapest first. Equal cards are there once."""
        named = {self._stand_in[move]: move for move in (self.best, self.played)}
        rivals = sorted((move for move in self.judgement.rivals if move not in named), key=self.cost_of)
        return sorted(((move, self.cost_of(move)) for move in (*named.values(), *rivals[:2])), key=lambda row: row[1])

    @property
    def mark(self) -> Mark:
        return next(mark for mark, least in LEAST_COST.items() if self.cost >= least)

    @property
    def outlook(self) -> float:
        """The margin to expect just before the decision."""
        return self.judgement.outlook

    @property
    def expected(self) -> float:
        """The margin to expect just after it."""
        return self.outlook - self.cost

    @property
    def merit(self) -> float:
        """What the best move saved, against the next best choice."""
        return min(map(self.cost_of, self.judgement.rivals), default=0.0) if self.is_best else 0.0

    @cached_property
    def reason(self) -> Reason:
        """Why the best move: rather than the one played if that cost anything, or else the obvious other."""
        if self.cost:
            return reason_against(self.view, self.best, self.played, self._against(self.played), odds=True)
        best = self.played if self.is_best else self.best
        return reason_for(self.view, best, obvious_rival(self.view, best, self._against))

    @property
    def goal(self) -> Goal:
        return self.reason.goal

    @cached_property
    def _stand_in(self) -> dict[Move, Move]:
        return stand_ins(self.view)

    def _against(self, move: Move) -> Comparison:
        return self.judgement.rivals[self._stand_in[move]]
