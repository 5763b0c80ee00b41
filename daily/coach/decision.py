"""One move, as the coach sees it: what it cost, its mark, and why the best move is best."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from daily.bots import Goal, Reason
from daily.bots.endings import Numbers
from daily.bots.reasons import best_reason, explain, reason_for
from daily.bots.reasons.choices import stand_ins
from daily.bots.reasons.comparing import Comparison
from daily.bots.reasons.rivals import WORTH_TELLING, Rival, differ, obvious_others, obvious_rivals
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import clause
from daily.coach.judgement import Judgement
from daily.spades import Card, Move, View
from daily.spades.settled import is_settled


class Mark(StrEnum):
    """A forced move is `GOOD` like any other that costs little, so a row of marks gives nothing away."""

    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_COST = {Mark.BLUNDER: 25, Mark.MISTAKE: 8, Mark.SLIP: 2, Mark.GOOD: 0}


class Lesson(NamedTuple):
    """What `lesson_of` finds out about a decision."""

    reason: Reason
    checked: Mapping[Move, Comparison]


@dataclass(frozen=True)
class Decision:
    """A move that was made, or one that a player asks Teach about."""

    view: View
    judgement: Judgement
    played: Move
    checked: Mapping[Move, Comparison] = field(default_factory=dict)
    """Large prices as a second look found them, which stand before the judgement's."""
    studied: Reason | None = None

    def with_lesson(self, lesson: Lesson) -> "Decision":
        return replace(self, checked=lesson.checked, studied=lesson.reason)

    @property
    def as_judged(self) -> "Decision":
        """At the first prices, which are those of accuracy and its marks."""
        return replace(self, checked={}) if self.checked else self

    @property
    def trick(self) -> int:
        """From 1, or 0 for a draw, a bid and for the choice between Blind Nil and looking."""
        return 0 if None in self.view.bids else len(self.view.tricks) + 1

    @property
    def best(self) -> Move:
        return self.judgement.best

    @property
    def forced(self) -> bool:
        """There was one legal move, or only cards as good as each other."""
        return len(set(self.stand_in.values())) == 1

    @property
    def is_best(self) -> bool:
        """The move is the best one, or a card equal to it."""
        return self.stand_in[self.played] == self.stand_in[self.best]

    @cached_property
    def cost(self) -> float:
        return self.cost_of(self.played)

    def cost_of(self, move: Move) -> float:
        """In points, to one decimal. A move that is not clearly worse than the best costs nothing."""
        if self.stand_in[move] == self.stand_in[self.best] or self._settled:
            return 0.0
        rival = self.against(move)
        return round(rival.gain, 1) if rival.clear else 0.0

    @property
    def costs(self) -> dict[Move, float]:
        """Of every legal move but a pass, which has no price."""
        return {} if self.view.passing else {move: self.cost_of(move) for move in self.view.legal}

    @property
    def leading_costs(self) -> list[tuple[Move, float]]:
        """Of the best move, the one made and a few more, the cheapest first. Equal cards are there once."""
        named = {self.stand_in[move]: move for move in (self.best, self.played)}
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

    @property
    def explained(self) -> Move:
        """The best move or, of equal cards, the one that was played."""
        return self.played if self.is_best else self.best

    @property
    def rivals(self) -> list[Rival]:
        """What that may be compared with: the move played, and then the obvious others that both of them beat."""

        def weigh(move: Move) -> Comparison:
            # A move that does better in the play-outs than Teach's own is said to be as good.
            return self.against(move)._replace(gain=max(self.against(move).gain, 0))

        # Of a partner's moves, only the one played is priced.
        all_priced = len(self.judgement.rivals) == len(set(self.stand_in.values())) - 1
        others = list(obvious_rivals(self.view, self.explained, weigh)) if all_priced else []
        if self.is_best or self.view.passing:
            return others
        played = Rival(self.played, weigh(self.played))
        least = played.comparison.gain + WORTH_TELLING
        return [played, *(each for each in others if each.comparison.clear and each.comparison.gain >= least)]

    @cached_property
    def reason(self) -> Reason:
        """Slow, unless it came with a `Lesson`."""
        return self.studied or self.study({})

    def study(self, layouts: Mapping[Move, Numbers]) -> Reason:
        """The reason. A rival that has ``layouts`` is played out on those."""
        view, move, rivals = self.view, self.explained, self.rivals
        if rivals and self._overlooked(rivals[0].move) and not (better := explain(view, rivals[0].move, move)).alike:
            return better.followed_by(clause("as_better", twin=move))
        reasons = (reason_for(view, move, each, layouts=layouts.get(self.stand_in[each.move])) for each in rivals)
        if self.is_best or view.passing:
            found = best_reason(reasons) or reason_for(view, move, None)
            # A bid is a matter of more or less, so a neighbour that does as well is worth knowing of.
            near = obvious_others(view, move)[:2] if view.bidding else ()
            twin = next((each for each in near if not differ(view, move, Rival(each, self.against(each)))), None)
        else:
            found, twin = next(reasons), None
            if found.alike and self.mark is Mark.GOOD and (third := best_reason(reasons)) and not third.alike:
                # Nobody plays for an overtrick while a Nil is alive.
                idle = third.goal is Goal.TRICKS and not view.needs(view.side) and Sight(view).nils
                # Short of an idea, what is said against a third card holds only for a card of the same suit.
                apart = isinstance(move, Card) and isinstance(self.played, Card) and move.suit is not self.played.suit
                # Nor does it say why to lead from under a winner that was cashed.
                apart |= isinstance(self.played, Card) and not (view.trick.cards or Sight(view).higher(self.played))
                found, twin = (found, None) if idle or (apart and not third.idea) else (third, self.played)
        if twin is None or found.alike or not view.hand:
            return found
        kind = "as_good" if isinstance(twin, Card) else "as_good_bid" if twin else "as_good_nil"
        return found.followed_by(clause(kind, twin=twin, card=move))

    def _overlooked(self, move: Move) -> bool:
        """Whether a card is far better than Teach's, so that it would be false to call the two alike."""
        found = self.against(move)
        return isinstance(move, Card) and -found.gain >= max(LEAST_COST[Mark.MISTAKE], 4 * found.error)

    @property
    def goal(self) -> Goal:
        return (self.studied or reason_for(self.view, self.explained, next(iter(self.rivals), None), quick=True)).goal

    @cached_property
    def stand_in(self) -> dict[Move, Move]:
        return stand_ins(self.view)

    @cached_property
    def _settled(self) -> bool:
        return is_settled(self.view)

    def against(self, move: Move) -> Comparison:
        return self.checked.get(self.stand_in[move]) or self.judgement.rivals[self.stand_in[move]]
