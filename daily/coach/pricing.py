"""The price of one decision. It is worked out from a view, so hindsight cannot get in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from daily.bots import DAILY_VERSION, Level, choose
from daily.bots.endings import Numbers
from daily.coach.outcomes import Fact, outcomes
from daily.spades import NIL, Card, Deal, Move, Pass, Seat, View

SCREENING_DEALS = 160
PRICING_DEALS = 1000
# A review makes some forty comparisons, so two standard errors would find a false mistake in most of them.
STANDARD_ERRORS = 3
LEAST_MISTAKE = 2
_MOST_RIVALS = 3
_LEAST_SHIFT = 3
_RUNS = 20


class Verdict(StrEnum):
    FORCED = "forced"
    """There was one legal card, or only cards as good as each other."""
    BEST = "best"
    CLOSE = "close"
    """Another move priced higher, but within the noise."""
    SOUND = "sound"
    """Another move priced higher, but the Hard bot chooses this one too."""
    FOR_THE_MATCH = "for_the_match"
    """Another move priced higher, but is no likelier to win the match."""
    MISTAKE = "mistake"


class Stake(StrEnum):
    """What the better move does more often than the one made."""

    CONTRACT = "contract"
    NIL = "nil"
    COVER = "cover"
    SET = "set"
    BREAK = "break"
    BAGS = "bags"
    THEIR_BAGS = "their_bags"
    RISKY_NIL = "risky_nil"
    MISSED_NIL = "missed_nil"
    UNDERBID = "underbid"


@dataclass(frozen=True, slots=True)
class Why:
    """A stake, and how often in a hundred it goes well after each of the two moves."""

    stake: Stake
    played: int
    better: int


@dataclass(frozen=True, kw_only=True)
class Decision:
    trick: int
    """1 to 13, or 0 for the bid."""
    played: Move
    verdict: Verdict
    prices: tuple[tuple[Move, int], ...]
    """The move made and its closest rivals, each with the side's expected margin, best first."""
    better: Move | None = None
    """Only for a mistake."""
    why: Why | None = None

    @property
    def expected(self) -> int:
        return dict(self.prices)[self.played]

    @property
    def cost(self) -> int:
        return 0 if self.better is None else dict(self.prices)[self.better] - self.expected

    @property
    def outlook(self) -> int:
        """The margin to expect just before the decision."""
        return self.expected + self.cost


def price(
    view: View, played: Move, pause: Callable[[], object] = lambda: None, *, version: int = DAILY_VERSION
) -> Decision:
    """Judge a legal bid or card of a seat that has seen its hand, calling ``pause`` between stretches of work."""
    stand_in = _stand_ins(view, played)
    options = list(dict.fromkeys(stand_in.values()))
    advised = stand_in[choose(Level.HARD, view, version=version)] if len(options) > 1 else played
    pause()
    found: dict[Move, Numbers] = {}
    for move in (played, *_rivals(view, options, played, advised, version)):
        pause()
        # Fresh deals, or the luck that got a rival through the screening would count in its price.
        found |= outcomes(view, [move], PRICING_DEALS, skip=SCREENING_DEALS, version=version)
    means = {move: float(notes[:, Fact.MARGIN].mean()) for move, notes in found.items()}
    ranking = sorted(means, key=lambda move: (-means[move], move != advised))
    decision = Decision(
        trick=0 if view.bidding else len(view.tricks) + 1,
        played=played,
        verdict=_verdict(view, found, played, ranking[0], advised),
        prices=tuple((move, round(means[move])) for move in ranking),
    )
    if decision.verdict is not Verdict.MISTAKE:
        return decision
    return replace(decision, better=ranking[0], why=_why(view, found, played, ranking[0]))


def _stand_ins(view: View, played: Move) -> dict[Move, Move]:
    """For each legal move, the one priced in its place: cards with no live card between them are one choice."""
    cards = sorted(move for move in view.legal if isinstance(move, Card))
    if not cards:
        return {move: move for move in view.legal}
    live = set(view.rules.cards).difference(view.hand or (), view.plays)
    if view.trick.cards:
        live.add(dict(view.trick.plays)[view.trick.winner])
    stand_in: dict[Move, Move] = {}
    for _, equals in groupby(cards, key=lambda card: (card.suit, sum(other < card for other in live))):
        run = list(equals)
        stand_in.update(dict.fromkeys(run, played if played in run else run[0]))
    return stand_in


def _rivals(view: View, options: list[Move], played: Move, advised: Move, version: int) -> list[Move]:
    """The moves worth pricing closely: the Hard bot's, the likeliest other, and any more that might be better."""
    others = [move for move in options if move != played]
    if len(others) <= 1:
        return others
    found = outcomes(view, options, SCREENING_DEALS, version=version)
    gains = {move: _gain(found, played, move) for move in others}
    others.sort(key=lambda move: (move != advised, -gains[move][0]))
    hopeful = [move for move in others[1:] if gains[move][0] + gains[move][1] > 0]
    return [others[0], *hopeful][:_MOST_RIVALS]


def _gain(found: Mapping[Move, Numbers], played: Move, other: Move, fact: Fact = Fact.MARGIN) -> tuple[float, float]:
    """The mean gain from the other move, deal by deal, and its standard error."""
    gains = found[other][:, fact] - found[played][:, fact]
    # Sampled deals follow from one another, so runs of them can vary more than single deals suggest.
    runs = gains.reshape(_RUNS, -1).mean(axis=1)
    return float(gains.mean()), float(max(gains.std() / len(gains) ** 0.5, runs.std(ddof=1) / _RUNS**0.5))


def _verdict(view: View, found: Mapping[Move, Numbers], played: Move, best: Move, advised: Move) -> Verdict:
    if len(found) == 1:
        return Verdict.FORCED
    gain, error = _gain(found, played, best)
    if gain == 0:
        return Verdict.BEST
    if gain < max(LEAST_MISTAKE, STANDARD_ERRORS * error):
        return Verdict.CLOSE
    # Teach gives the Hard bot's move, and nobody should be marked down for taking the site's own advice.
    if played == advised:
        return Verdict.SOUND
    if view.in_match and _gain(found, played, best, Fact.MATCH_CHANCE)[0] <= 0:
        return Verdict.FOR_THE_MATCH
    return Verdict.MISTAKE


def _why(view: View, found: Mapping[Move, Numbers], played: Move, better: Move) -> Why | None:
    """The stake that accounts for the most points between the two moves."""

    def odds(stake: Stake, fact: Fact) -> Why:
        return Why(stake, *(round(100 * float(found[move][:, fact].mean())) for move in (played, better)))

    if isinstance(played, int) and isinstance(better, int):
        if NIL in (played, better):
            return odds(Stake.RISKY_NIL if played == NIL else Stake.MISSED_NIL, Fact.NIL_MADE)
        return odds(Stake.UNDERBID if better > played else Stake.CONTRACT, Fact.CONTRACT_MADE)
    side, nil_swing, penalty = view.seat.side, 2 * view.rules.nil_points, view.rules.bag_penalty
    swings = {
        odds(Stake.CONTRACT, Fact.CONTRACT_MADE): 20 * view.contract(side),
        odds(Stake.SET, Fact.OPPONENTS_SET): 20 * view.contract(1 - side),
        odds(Stake.NIL, Fact.NIL_MADE): nil_swing,
        odds(Stake.COVER, Fact.PARTNERS_NIL_MADE): nil_swing,
        odds(Stake.BREAK, Fact.NIL_BROKEN): nil_swing,
        odds(Stake.BAGS, Fact.BAGS_AVOIDED): penalty,
        odds(Stake.THEIR_BAGS, Fact.OPPONENTS_BAGGED): penalty,
    }
    telling = [why for why in swings if why.better - why.played >= _LEAST_SHIFT]
    return max(telling, key=lambda why: swings[why] * (why.better - why.played), default=None)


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
