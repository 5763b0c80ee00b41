"""Why a move makes sense, from the seat's view alone: its goal, then why it rather than another move."""

from collections.abc import Iterable

from daily.bots.endings import Numbers
from daily.bots.play_outs import NOW
from daily.bots.reasons.bids import bid_reason, blind_reason, forced_bid_reason
from daily.bots.reasons.cards import card_reason, trade_offs
from daily.bots.reasons.comparing import Comparison, compared_on
from daily.bots.reasons.draws import draw_reason
from daily.bots.reasons.effects import nil_either_way
from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.passes import pass_reason
from daily.bots.reasons.rivals import WORTH_TELLING, Rival, differ, never_worse, sampled_rivals
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.study import LARGE, Study, can_study, is_ending, likely_layouts
from daily.bots.reasons.wording import Reason, clause, reason
from daily.bots.registry import DAILY_VERSION
from daily.spades import Card, Move, Pass, SpadesError, View

_SHOWS = ("seen_", "odds_more", "odds_fewer", "odds_close_")


def explain(view: View, move: Move, instead_of: Move | None = None, *, version: int = DAILY_VERSION) -> Reason:
    """What a legal move is for, whoever chose it, and why it rather than ``instead_of`` or the obvious other one."""
    move = _legal(view, move)
    rivals = sampled_rivals(view, move, version, other=None if instead_of is None else _legal(view, instead_of))
    return best_reason((_checked_reason(view, move, rival) for rival in rivals), tries=1) or _without_rival(view, move)


def _checked_reason(view: View, move: Move, rival: Rival) -> Reason:
    if rival.comparison.gain >= LARGE and can_study(view) and is_ending(view):
        layouts = likely_layouts(view, quick=True)
        return reason_for(view, move, Rival(rival.move, compared_on(view, move, rival.move, layouts)), layouts=layouts)
    return reason_for(view, move, rival)


def best_reason(reasons: Iterable[Reason], tries: int = 2) -> Reason | None:
    """Of a move's reasons against one rival after another, the first that has an idea or else a plan. Internal."""
    found: list[Reason] = []
    for each in reasons:
        found.append(each)
        # The bids can be counted against any rival, so that idea is no ground for choosing one.
        if each.idea not in (None, Idea.COUNTING):
            return each
        if sum(map(_has_plan, found)) == tries:
            break
    return max(found, key=lambda each: (_has_plan(each), not each.alike), default=None)


def _has_plan(found: Reason) -> bool:
    return not found.alike and (found.kind not in ("prefer", "prefer_lead") or len(found.clauses) > 3)


def reason_for(
    view: View, move: Move, rival: Rival | None, *, layouts: Numbers | None = None, quick: bool = False
) -> Reason:
    """Every reason comes from here. A ``quick`` one plays nothing out, so it has no idea and no figures. Internal."""
    if rival is None:
        return _without_rival(view, move)
    other, comparison = rival
    if view.draws_left:
        return draw_reason(view, move, comparison)
    if view.hand is None:
        return blind_reason(view, move, None if quick else comparison)
    move, other = _legal(view, move), _legal(view, other)
    alike = comparison.about_equal if quick else not differ(view, move, rival)
    study = Study(view, move, other, layouts) if can_study(view) and not (quick or alike) else None
    sight, why = Sight(view), None
    if isinstance(move, Card) and isinstance(other, Card):
        found = card_reason(view, move, other, comparison, study, figures=not quick)
        if study and never_worse(sight, move, other):
            alike = not (comparison.clear or _has_plan(found))
        elif study and comparison.gain > 0:
            alike = _dominated(sight, move, other, found, study) or not _worth_giving(found, comparison)
        if sight.nil_is_lost:
            alike, found = alike or found.goal is Goal.NIL, found.followed_by(clause("seen_nil_gone"))
        if alike and can_study(view) and not quick:
            why = nil_either_way(sight, move, other) or next(trade_offs(sight, move, other), None)
    else:
        assert isinstance(move, int)
        assert isinstance(other, int)
        found = bid_reason(view, move, other, comparison, study, figures=not quick)
    if not alike:
        return found
    kind = "alike" if not view.bidding else "alike_bids" if move and other else "alike_nil"
    return reason(found.goal, None, clause(kind, card=move, bid=move or other, other=other), why, counted=found.counted)


def reason_for_answer(view: View, answer: Move, wrong: Move | None, version: int) -> Reason:
    """A puzzle's answer was found by a deeper search, so it has its plan even where the play-outs miss it. Internal."""
    found = explain(view, answer, wrong, version=version)
    if not (found.alike and isinstance(other := found.facts.get("other"), Card)):
        return found
    unpriced = Comparison(WORTH_TELLING, 0, None, Goal.TRICKS, (0, 0), 0)
    return reason_for(view, answer, Rival(other, unpriced), quick=True)


def reason_in_hindsight(view: View, move: Move, other: Move, goal: Goal) -> Reason:
    """For a move that, on the real cards, reaches a goal which the other one misses. Internal."""
    bidding = isinstance(move, int)
    unpriced = Comparison(WORTH_TELLING, WORTH_TELLING if bidding else 0, goal, goal, (0, 0), 0)
    found = reason_for(view, move, Rival(other, unpriced), quick=True)
    return found.followed_by(clause("really_made" if bidding else f"really_{goal}", other=other))


def _legal(view: View, move: Move) -> Move:
    """The hand's own card, which may be a deuce that is a trump."""
    if move not in (legal := view.legal):
        raise SpadesError(f"{move!s:.20} is not a move that this seat can make now")
    return legal[legal.index(move)]


def _without_rival(view: View, move: Move) -> Reason:
    if isinstance(move, Pass):
        return pass_reason(view, move)
    if view.hand is None:
        return blind_reason(view, move, None)
    if isinstance(move, int):
        return forced_bid_reason(view, move)
    return reason(Goal.FORCED, None, clause("only_card" if len(view.legal) == 1 else "equal_cards", card=move))


def _dominated(sight: Sight, card: Card, other: Card, found: Reason, study: Study) -> bool:
    """The wrong one of two losers or two winners. Without an idea, it gains only by how the bots happen to play."""
    same = not sight.goes_on_top(max(card, other)) or (card > other and study.instead.won_by(sight.seat)[:, NOW].all())
    if found.idea or card.suit is not other.suit or not sight.view.trick.cards or not same:
        return False
    return (
        card < other
        if found.goal is Goal.NIL
        else card > other and found.goal.wants_tricks and found.kind != "make_way"
    )


def _worth_giving(found: Reason, comparison: Comparison) -> bool:
    """A reason with no plan needs a clear gain, and one for a small gain needs something to show for it."""
    shown = found.idea or any(kind.startswith(_SHOWS) for kind in found.clauses)
    return (comparison.clear and comparison.gain >= WORTH_TELLING) or (bool(shown) and _has_plan(found))
