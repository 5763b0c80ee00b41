"""The slow second look at a decision that is about to be shown: its large prices checked, and its reason."""

from dataclasses import replace

from daily.bots.endings import Numbers
from daily.bots.reasons.comparing import Comparison, compared_on
from daily.bots.reasons.study import LARGE, LAYOUTS, can_study, is_ending, likely_layouts
from daily.bots.registry import tracer
from daily.coach.decision import Decision, Lesson
from daily.spades import Move, View


def lesson_of(decision: Decision, *, every_price: bool = False) -> Lesson:
    """Only the `Decision.leading_costs` are checked, unless ``every_price`` is to be shown."""
    view, best = decision.view, decision.explained
    shown = decision.costs.items() if every_price else decision.leading_costs
    layouts, checked = {}, {}
    if view.plays and can_study(view) and (large := {decision.stand_in[move] for move, cost in shown if cost >= LARGE}):
        # An ending's weights rest on more cards, so they leave fewer layouts that count.
        count = 4 * LAYOUTS if is_ending(view) else LAYOUTS
        likely, plain = likely_layouts(view, count), tracer().layouts(view, count)
        checked = {move: _checked(view, best, move, decision.against(move), likely, plain) for move in large}
        # A few of the weighted layouts stand for many, so they serve only where they have changed the price.
        layouts = {move: likely for move in large if checked[move] != decision.against(move)}
    return Lesson(replace(decision, checked=checked).study(layouts), checked)


def taught(decision: Decision) -> Decision:
    return decision.with_lesson(lesson_of(decision))


def _checked(view: View, best: Move, move: Move, first: Comparison, likely: Numbers, plain: Numbers) -> Comparison:
    """The first price stands unless the weights take more than noise off it. It is never raised."""
    weighted, unweighted = (compared_on(view, best, move, layouts) for layouts in (likely, plain))
    # Both are of the same layouts, so their difference is far steadier than either.
    gain = first.gain + weighted.gain - unweighted.gain
    return weighted._replace(gain=round(gain, 2)) if gain < first.gain - weighted.error / 2 else first
