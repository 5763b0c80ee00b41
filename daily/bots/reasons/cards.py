"""The reason for a card: the goal, the plan, what the plan changes, and what can be inferred. Internal."""

from collections.abc import Iterator
from functools import partial

from daily.bots.reasons.aims import card_aim, card_goal, odds_clauses
from daily.bots.reasons.comparing import Comparison
from daily.bots.reasons.effects import Choice, Finding, can_wait, danger_left, main_effect
from daily.bots.reasons.follows import follow_plans
from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.ideas import idea_of
from daily.bots.reasons.inference import FROM_THE_BIDS, inference
from daily.bots.reasons.leads import lead_drawbacks, lead_plans
from daily.bots.reasons.promises import FOR_A_NIL, is_kept
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.study import SOME_TRICKS, Study
from daily.bots.reasons.wording import Clause, Reason, clause, reason
from daily.spades import Card, Suit, View

_ENOUGH = 2  # sentences after the plan
_FEW = 2

# Plans that say little, and give way to one that the play-outs show.
_VAGUE = {
    *("prefer", "keep_chance", "shown_force_high", "prefer_lead", "lead_from_nothing", "lead_under_winner"),
    *("lead_low", "lead_higher", "lead_sequence", "force_trump_low"),
}
# What a card that wins a needed trick also does against a Nil.
_SIDE_EFFECTS = {"take_lead_to_attack", "spend_to_attack"}
_SLIGHT = 5  # in a hundred
_TRICKS_OR_NIL = {Goal.CONTRACT, Goal.SET, Goal.TRICKS, Goal.NIL}


def card_reason(
    view: View, card: Card, other: Card, comparison: Comparison, study: Study | None, *, figures: bool
) -> Reason:
    sight = Sight(view)
    goal, means = card_goal(sight, card, other, comparison)
    if study and goal.wants_tricks and (plain := _for_a_nil(sight, card, other, study)):
        goal = means = plain
    return _told(sight, card, other, comparison, study, (goal, means), figures=figures)


def _told(
    sight: Sight,
    card: Card,
    other: Card,
    comparison: Comparison,
    study: Study | None,
    goals: tuple[Goal, Goal],
    *,
    figures: bool,
) -> Reason:
    view, (goal, means) = sight.view, goals
    plans = (follow_plans if view.trick.cards else lead_plans)(sight, card, other, means)
    choice = Choice(sight, card, other, means, study) if study else None
    borne_out = partial(is_kept, choice) if choice else None
    plans = filter(borne_out, plans)
    found, aside = Finding(0, None), None
    if choice and comparison.gain > 0:
        found = idea_of(choice) or _plan_and_effect(choice, next(plans))
    plan, evidence, idea, fault = found.plan or next(plans), found.evidence, found.idea, found.fault
    if choice and comparison.gain > 0 and not fault:
        if means not in _TRICKS_OR_NIL and _only_wins_tricks(sight, comparison, plan, evidence):
            for_tricks = comparison._replace(goal=Goal.CONTRACT, means=Goal.CONTRACT, odds=(0, 0))
            return _told(sight, card, other, for_tricks, study, (Goal.CONTRACT, Goal.CONTRACT), figures=figures)
        aside = inference(choice, plan) or can_wait(choice, plan, evidence)
        idea = idea or (Idea.COUNTING if aside and aside.kind in FROM_THE_BIDS else None)
    explained = fault or aside or idea or (evidence and means.wants_tricks and plan.kind not in _VAGUE)
    if comparison.gain > 0 and not (view.trick.cards or explained):
        fault = next(filter(borne_out, lead_drawbacks(sight, card, other, means)), None)
    said = [each for each in (fault, evidence, aside) if each]
    if figures and len(said) < _ENOUGH and not any(each.has_figures for each in said):
        said += odds_clauses(sight, card, other, comparison, goal)
    if choice and means is Goal.NIL and len(said) < _ENOUGH:
        said += danger_left(choice, evidence)
    return reason(goal, card_aim(sight, goal), plan, *said, idea=idea)


def _only_wins_tricks(sight: Sight, comparison: Comparison, plan: Clause, evidence: Clause | None) -> bool:
    """Whether little shows how the card serves its goal, while it does win tricks that are needed."""
    if not (comparison.clear and 0 < sight.needs <= len(sight.hand)):
        return False
    if plan.kind in _SIDE_EFFECTS:
        return comparison.odds[0] - comparison.odds[1] < _SLIGHT and comparison.tricks >= 0
    return plan.kind == "prefer" and not evidence and comparison.tricks >= SOME_TRICKS


def _for_a_nil(sight: Sight, card: Card, other: Card, study: Study) -> Goal | None:
    """Whatever else a card gains, whoever sees it cover a Nil, or leave one winning, takes that for its purpose."""
    if sight.leaves_nil_winning(card, other):
        return Goal.BREAK
    covering = Choice(sight, card, other, Goal.COVER, study)
    return Goal.COVER if covering.nils and covering.this_trick().change >= FOR_A_NIL else None


def trade_offs(sight: Sight, card: Card, other: Card) -> Iterator[Clause]:
    """What is at issue between two cards that come out alike, as far as the cards themselves show it."""
    (low, high), led, nils = sorted((card, other)), sight.view.trick.led, sight.nils
    best = dict(sight.view.trick.plays).get(sight.view.trick.winner) if led is not None else None
    if (
        best
        and low.suit is high.suit is led
        and high.beats(best)
        and sight.higher(max(low, best)) != sight.higher(high)
    ):
        if sight.partner in nils and sight.partner in sight.to_play and not sight.void(sight.partner, led):
            yield clause("alike_cover", high=high, friend=sight.partner)
        if sight.needs and not nils and sight.goes_on_top(low) and len(sight.higher(high)) <= 1:
            between = [each for each in sight.threats(low) if each < high]
            yield from (clause("alike_finesse", high=high, low=low, over=over) for over in between[-1:])
    for nil in (nil for nil in sight.opponents if nil in nils and not sight.void(nil, low.suit)):
        sheds = led is not None and card is high and low.suit is high.suit and sight.seat not in nils
        if sheds and sight.is_low(low) and sight.lower(low) != sight.lower(high):
            yield clause("alike_keep_low", low=low, player=nil)
    if sight.needs and sight.seat not in nils and sight.view.trick.winner is not sight.partner:
        for now, wait in ((card, other), (other, card)):
            if sight.goes_on_top(now) and not sight.goes_on_top(wait) and len(sight.higher(now)) <= _FEW:
                yield clause("alike_now", high=now, low=wait)
    for key, rest in ((card, other), (other, card)) if led is None and sight.seat not in nils else ():
        for nil in nils:
            if key.suit is not Suit.SPADES and sight.void(nil, key.suit) and not sight.void(nil, rest.suit):
                yield clause("alike_discard", player=nil, key=key, key_suit=key.suit)
            hard = sight.is_low(key) and len(sight.lower(key)) <= 1 < _FEW < len(sight.lower(rest))
            if hard and nil in sight.opponents and not (sight.void(nil, key.suit) or sight.void(nil, rest.suit)):
                yield clause("alike_attack", low=key, player=nil)
        only_one = sight.makes_void(key) and not sight.makes_void(rest) and rest.suit is not Suit.SPADES
        if only_one and sight.needs and sight.counts(sight.seat) and not nils:
            yield clause("alike_void", key=key, key_suit=key.suit)


def _plan_and_effect(choice: Choice, plan: Clause) -> Finding:
    effect = main_effect(choice, None if plan.kind in _VAGUE else plan) or Finding(0, None)
    return effect if effect.plan and plan.kind in _VAGUE else effect._replace(plan=plan)
