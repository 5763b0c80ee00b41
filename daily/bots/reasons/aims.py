"""The words for a goal: how a reason opens, and the odds that close it. Internal."""

from daily.bots.reasons.comparing import Comparison
from daily.bots.reasons.goals import Goal
from daily.bots.reasons.rivals import WORTH_TELLING, never_worse
from daily.bots.reasons.sight import Sight
from daily.bots.reasons.wording import Clause, Share, clause
from daily.spades import Card, Move, View

# Both sides can afford to lose this many more tricks before a set is worth thinking of.
_SLACK = 2
_LONG_SHOT = 10
_MANY = 5  # tricks
_LEAST_SHIFT = 2
_LEAST_TRICKS = 0.1


def card_goal(sight: Sight, card: Card, other: Card, comparison: Comparison) -> tuple[Goal, Goal]:
    """The goal, and the same again; but where that is the match, what the card does toward it in this deal."""
    if sight.on_nil(sight.seat) and sight.view.trick.cards and not (sight.goes_on_top(card) or sight.nil_is_lost):
        # Whatever else a duck gains, this is what it is for.
        return Goal.NIL, Goal.NIL
    if comparison.goal is Goal.SET and comparison.tricks >= _LEAST_TRICKS and _is_far_off(sight, comparison):
        goal = Goal.CONTRACT if 0 < sight.needs <= len(sight.hand) and sight.counts(sight.seat) else Goal.TRICKS
    elif comparison.goal and (comparison.clear or (comparison.gain >= WORTH_TELLING and not sight.on_nil(sight.seat))):
        return comparison.goal, comparison.means
    else:
        goal = _pressing_goal(sight, card, other, comparison.fears_bags)
    return goal, goal


def _is_far_off(sight: Sight, comparison: Comparison) -> bool:
    """Nobody plays for an unlikely set, or for a distant one before their own contract. They play for a trick."""
    spare = len(sight.hand) - sum(map(sight.view.needs, range(len(sight.view.scores))))
    own_first = sight.needs > 0 and sight.counts(sight.seat) and (spare > _SLACK or sight.needs > _MANY)
    return own_first or 0 < comparison.odds[0] < _LONG_SHOT


def _pressing_goal(sight: Sight, card: Card, other: Card, fears_bags: bool) -> Goal:
    """What matters most in the position, for a card that the search finds no better at anything than its rival."""
    view, side, left = sight.view, sight.view.side, len(sight.hand)
    winning = dict(view.trick.plays).get(view.trick.winner)
    takes_it = not sight.to_play and winning is not None and card.beats(winning)
    if sight.on_nil(sight.seat) and not takes_it:
        return Goal.NIL
    if sight.on_nil(sight.partner):
        return Goal.COVER
    tries = card.beats(winning) if winning else not sight.higher(card)
    burns = winning is not None and other.beats(winning) and card > other
    if fears_bags and (burns or not tries):
        return Goal.BAGS
    if 0 < sight.needs <= left and not sight.contract_is_safe and (sight.counts(sight.seat) or not tries):
        return Goal.CONTRACT
    if any(map(sight.on_nil, sight.opponents)):
        return Goal.BREAK
    if any(max(0, left - _SLACK - 1) < view.needs(rival) <= left for rival in sight.rivals):
        return Goal.SET
    if not tries and not sight.needs and _bags_can_cost(view, side):
        return Goal.BAGS
    if not tries and any(not view.needs(rival) and _bags_can_cost(view, rival) for rival in sight.rivals):
        return Goal.THEIR_BAGS
    return Goal.TRICKS


def _bags_can_cost(view: View, side: int) -> bool:
    """Whether more bags could bring the side a penalty, in this deal or a later one."""
    limit, later_deals = view.rules.bag_limit, view.in_match and view.deals_left != 1
    return limit > 0 and (later_deals or view.score(side).bags + view.seating.tricks - len(view.tricks) >= limit)


def card_aim(sight: Sight, goal: Goal) -> Clause:
    view, side = sight.view, sight.view.side
    if goal in (Goal.SET, Goal.THEIR_BAGS) and not view.seating.has_partners:
        short = [seat for seat in sight.opponents if 0 < view.needs(seat) <= len(sight.hand)]
        if goal is Goal.SET and len(short) == 1:
            return clause("aim_set_one", rival=short[0], needs=view.needs(short[0]))
        return clause(f"aim_{goal}_alone")
    if goal in (Goal.BAGS, Goal.THEIR_BAGS):
        bags = view.score(side if goal is Goal.BAGS else 1 - side).bags
        return clause(f"aim_{goal}_held" if bags > 1 else f"aim_{goal}", bags=bags)
    nils = [seat for seat in ((sight.partner,) if goal is Goal.COVER else sight.opponents) if sight.on_nil(seat)]
    if goal is Goal.BREAK and len(nils) > 1:
        return clause("aim_break_either")
    if goal in (Goal.TRICKS, Goal.CONTRACT) and sight.contract_is_safe:
        return clause("aim_safe")
    made = view.contract(side) and not sight.needs
    if goal is Goal.TRICKS and made and view.rules.bag_limit and not _bags_can_cost(view, side):
        doubts = [needs for needs in map(view.needs, sight.rivals) if 0 < needs <= len(sight.hand)]
        if doubts and view.seating.has_partners:
            return clause("aim_press", needs=doubts[0], left=len(sight.hand))
        return clause("aim_tricks" if doubts or sight.nils else "aim_spare")
    needs = view.needs(1 - side if goal is Goal.SET else side)
    if goal is Goal.TRICKS and 0 < needs <= len(sight.hand) and sight.counts(sight.seat):
        # However safe the contract is, a trick that it still needs is no extra one.
        goal = Goal.CONTRACT
    if goal is Goal.CONTRACT and not sight.counts(sight.seat) and sight.partner is not None:
        return clause("aim_contract_partner", needs=needs, friend=sight.partner)
    if goal in (Goal.CONTRACT, Goal.SET) and needs == len(sight.hand):
        return clause(f"aim_{goal}_all")
    return clause(f"aim_{goal}", needs=needs, left=len(sight.hand), nil=nils and nils[0])


def odds_clauses(sight: Sight, card: Card, other: Card, comparison: Comparison, goal: Goal) -> list[Clause]:
    """The odds; or, for a card that is no better than its rival on the whole, what each of them has for it."""
    odds, other_odds = map(Share, comparison.odds)
    close = not comparison.clear and -comparison.gain <= 2 * comparison.error
    for_a_nil = goal is comparison.means and goal in (Goal.COVER, Goal.BREAK) and odds - other_odds >= _LEAST_SHIFT
    if close and for_a_nil and -comparison.tricks >= _LEAST_TRICKS:
        price = clause("odds_close_tricks", other=other, tricks=round(-comparison.tricks, 1))
        return [clause(f"odds_{goal}", other=other, odds=odds, other_odds=other_odds), price]
    if close and comparison.gain <= 0 and not never_worse(sight, card, other):
        return [clause("odds_close")]
    return list(filter(None, [odds_clause(sight.view, other, comparison, goal)]))


def odds_clause(view: View, other: Move, comparison: Comparison, goal: Goal) -> Clause | None:
    """What the search found, where it is large enough to be put in round numbers."""
    odds, other_odds = comparison.odds
    if comparison.clear and goal is comparison.goal is not Goal.TRICKS and odds - other_odds >= _LEAST_SHIFT:
        alone = goal in (Goal.SET, Goal.THEIR_BAGS) and not view.seating.has_partners
        return clause(f"odds_{goal}{'_alone' * alone}", other=other, odds=Share(odds), other_odds=Share(other_odds))
    fewer = goal in (Goal.BAGS, Goal.THEIR_BAGS)
    tricks = -comparison.tricks if fewer else comparison.tricks
    if isinstance(other, Card) and tricks >= _LEAST_TRICKS and (fewer or goal.wants_tricks):
        return clause("odds_fewer_tricks" if fewer else "odds_more_tricks", other=other, tricks=round(tricks, 1))
    return None
