"""Why a move makes sense, from the seat's view alone: its goal, then why it rather than another move."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from daily.bots.reasons.aims import card_aim, odds_clause, pressing_goal
from daily.bots.reasons.bids import bid_reason, blind_reason, forced_bid_reason
from daily.bots.reasons.choices import obvious_others, stand_ins
from daily.bots.reasons.comparing import Comparison, Scales
from daily.bots.reasons.follows import follow_plan
from daily.bots.reasons.goals import Goal
from daily.bots.reasons.leads import lead_drawback, lead_plan
from daily.bots.reasons.passes import pass_reason
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import Reason, clause, reason
from daily.bots.registry import DAILY_VERSION
from daily.spades import Card, Move, Pass, SpadesError, View

Rival = tuple[Move, Comparison] | None
"""The other move that a reason speaks of, and how the two compare. None where there is no other."""

_WORTH_TELLING = 2
# Fewer deals than a price needs.
_GLANCES = (32, 96)
QUICK_GLANCE = (32,)
"""For the bots that take no time over the move itself, and give a reason with every one."""


def explain(view: View, move: Move, *, version: int = DAILY_VERSION) -> Reason:
    """What a legal move is for, whoever chose it, and why it rather than the obvious other one."""
    if move not in (legal := view.legal):
        raise SpadesError(f"{move!s:.20} is not a move that this seat can make now")
    # The hand's own cards, among which a deuce may be a trump.
    move = legal[legal.index(move)]
    return reason_for(view, move, sampled_rival(view, move, version))


def sampled_rival(view: View, move: Move, version: int, glances: Sequence[int] = _GLANCES) -> Rival:
    """The slow half of `explain`. Internal."""
    if isinstance(move, Pass):
        return None
    stand_in = stand_ins(view)
    scales = Scales(view, stand_in[move], version, glances)
    return obvious_rival(view, move, lambda other: scales.against([stand_in[other]])[stand_in[other]])


def obvious_rival(view: View, move: Move, weigh: Callable[[Move], Comparison]) -> Rival:
    """The first of the obvious other moves that is clearly worse, or else the one that is most so. Internal."""
    weighed = []
    for other in obvious_others(view, move):
        comparison = weigh(other)
        if comparison.clear and comparison.gain >= _WORTH_TELLING:
            return other, comparison
        weighed.append((other, comparison))
    return max(weighed, key=lambda each: each[1].clear * each[1].gain, default=None)


def reason_for(view: View, move: Move, rival: Rival) -> Reason:
    """The quick half of `explain`. Internal."""
    if rival:
        return reason_against(view, move, *rival)
    if isinstance(move, Pass):
        return pass_reason(view, move)
    if view.hand is None:
        return blind_reason(view, move, None, None)
    if isinstance(move, int):
        return forced_bid_reason(view, move)
    return reason(Goal.FORCED, None, clause("only_card" if len(view.legal) == 1 else "equal_cards", card=move))


def reason_in_hindsight(view: View, move: Move, other: Move, goal: Goal) -> Reason:
    """For a move that, on the real cards, reaches a goal which the other one misses. Internal."""
    # With no figures to give, it says only what the move is for.
    bidding = isinstance(move, int)
    found = reason_against(view, move, other, Comparison(0 if bidding else _WORTH_TELLING, 0, goal, goal, (0, 0), 0))
    closing = clause("really_made" if bidding else f"really_{goal}", other=other)
    return replace(found, facts={**found.facts, **closing.facts}, clauses=(*found.clauses, closing.kind))


def reason_against(view: View, move: Move, other: Move, comparison: Comparison, *, odds: bool = False) -> Reason:
    """Why the move rather than that other one. ``odds`` asks for the search's figures too. Internal."""
    if isinstance(move, int) and isinstance(other, int):
        return bid_reason(view, move, other, comparison)
    if not (isinstance(move, Card) and isinstance(other, Card)):
        return blind_reason(view, move, other, comparison)
    # A card that has been written down and read back has lost its promotion.
    move, other = (view.hand[view.hand.index(card)] if view.hand else card for card in (move, other))
    sight, clear = Sight(view), comparison.clear
    goal = means = pressing_goal(sight, move, other, comparison.fears_bags)
    if comparison.goal and (clear or comparison.gain >= _WORTH_TELLING):
        goal, means = comparison.goal, comparison.means
    drawback = last = None
    if view.trick.cards:
        plan = follow_plan(sight, move, other, means)
    else:
        plan = lead_plan(sight, move, other, means)
        drawback = lead_drawback(sight, move, other, means) if clear else None
    contrasted = plan.kind != "prefer" if view.trick.cards else drawback is not None
    if clear and (odds or not contrasted or goal is Goal.MATCH):
        last = odds_clause(other, comparison)
    if last is None and comparison.about_equal and not contrasted:
        last = clause("about_equal", other=other)
    return reason(goal, card_aim(sight, goal), plan, drawback, last)
