"""The reason for a bid. Internal."""

from daily.bots.play_outs import PlayOuts
from daily.bots.reasons.aims import odds_clause
from daily.bots.reasons.comparing import Comparison
from daily.bots.reasons.goals import Goal, Idea
from daily.bots.reasons.hand_count import LIKELY, Counted, hand_count
from daily.bots.reasons.inference import bid_inference
from daily.bots.reasons.study import Study
from daily.bots.reasons.wording import Clause, Reason, Share, clause, reason
from daily.spades import BLIND, NIL, Card, Hand, Move, Seat, Suit, View, is_nil

_LOW, _JACK = 6, 11


def blind_reason(view: View, move: Move, comparison: Comparison | None) -> Reason:
    deficit = max(view.scores) - view.scores[view.side]
    plan = clause("blind_nil" if move == BLIND else "look", deficit=deficit, points=2 * view.rules.nil_points)
    odds = None
    if comparison and comparison.clear and comparison.odds[0] > comparison.odds[1]:
        chances = {"odds": Share(comparison.odds[0]), "other_odds": Share(comparison.odds[1])}
        odds = clause("odds_blind" if move == BLIND else "odds_look", **chances)
    return reason(Goal.MATCH, clause("aim_match"), plan, odds)


def forced_bid_reason(view: View, bid: int) -> Reason:
    if bid != NIL:
        trumps = tuple(card for card in reversed(view.hand or ()) if card.suit is Suit.SPADES)
        return reason(Goal.FORCED, None, clause("bid_trumps", bid=bid), counted=trumps)
    plan = clause("nil_no_trumps") if view.rules.bids_trumps else clause("nil_forced", seat=view.seat.partner)
    return reason(Goal.FORCED, None, plan)


def bid_reason(
    view: View, bid: int, other: int, comparison: Comparison, study: Study | None, *, figures: bool
) -> Reason:
    goal = comparison.goal if comparison.clear and comparison.goal else Goal.NIL if bid == NIL else Goal.CONTRACT
    odds = _odds(view, bid, other, comparison) if figures and comparison.clear else None
    if goal is Goal.COVER and bid > other > NIL:  # a lower bid frees high cards to cover with; a higher gives no cover
        goal, odds = Goal.CONTRACT, None
    if study and odds and odds.kind == "odds_no_nil":
        danger = _most_often_caught(view, study.instead)
        # A small card wins because its suit is long, and is not itself to blame.
        odds = clause(
            "odds_nil_danger" if danger.rank >= _JACK else "odds_nil_suit",
            danger=danger,
            key_suit=danger.suit,
            **odds.facts,
        )
    if bid == NIL:
        return reason(goal, _aim(view, bid, goal), _nil_plan(view, study), odds)
    count = hand_count(view.hand or (), view.rules)
    counted = count[:bid]
    note = _score_note(view, bid) if goal is Goal.MATCH else None
    note, read = note or _rules_note(view, bid, counted), None
    if study and comparison.clear and not (note or any(each.ruffs is not None for each in counted)):
        taken = float(study.after.won_by(view.seat).sum(axis=1).mean())
        read = bid_inference(view, bid, other, sum(each.worth for each in count) / 16, taken)
    said = _aim(view, bid, goal), _count_plan(bid, count), note or read or _trumps_note(view, counted), odds
    return reason(goal, *said, counted=_in_order(counted), idea=Idea.COUNTING if read else None)


def _in_order(counted: list[Counted]) -> Hand:
    return tuple(sorted((each.card for each in counted), reverse=True))


def _aim(view: View, bid: int, goal: Goal) -> Clause:
    partner, bags = view.seat.partner, view.bags[view.side]
    if goal is Goal.MATCH:
        return clause("aim_match")
    if goal is Goal.BAGS:
        return clause("aim_bags_held" if bags > 1 else "aim_bags", bags=bags)
    if bid == NIL:
        return clause("aim_bid_nil", points=view.rules.nil_points)
    if is_nil(view.partner_bid):
        return clause("aim_cover" if goal is Goal.COVER else "aim_bid_beside_nil", nil=partner)
    return clause("aim_bid")


def _count_plan(bid: int, count: list[Counted]) -> Clause:
    cards, spare = _in_order(count[:bid]), _in_order([each for each in count[bid:] if each.worth >= LIKELY])
    if not cards:
        return clause("count_nothing" if bid == 1 else "count_hope", bid=bid)
    if len(cards) < bid:
        return clause("count_and_hope", bid=bid, cards=cards, more=bid - len(cards))
    return clause("count_with_spare" if spare else "count", bid=bid, cards=cards, spare=spare)


def _trumps_note(view: View, counted: list[Counted]) -> Clause | None:
    if ruffer := next((each for each in counted if each.ruffs is not None), None):
        return clause("note_ruff", trump=ruffer.card, suit=ruffer.ruffs)
    many = sum(card.suit is Suit.SPADES for card in view.hand or ()) > view.seating.tricks / 4
    return clause("note_length") if many and any(each.long for each in counted) else None


def _rules_note(view: View, bid: int, counted: list[Counted]) -> Clause | None:
    rules, partner = view.rules, view.seat.partner
    if rules.bidding == "whiz":
        return clause("note_whiz")
    if len(counted) < bid > 1 and bid - 1 not in view.legal:
        return clause("note_minimum" if view.seating.has_partners else "note_minimum_alone", minimum=rules.minimum_bid)
    if rules.ten_for_200 and view.contract(view.side) + bid == 10:
        return clause("note_200")
    if rules.bidding == "suicide" and view.bids[partner] is None:
        return clause("note_suicide", friend=partner)
    return None


def _score_note(view: View, bid: int) -> Clause | None:
    side, ours = view.side, view.contract(view.side) + bid
    if view.target is None:
        return clause("note_last_deal") if view.deals_left == 1 else None
    for rival, score in enumerate(view.scores):
        if rival != side and (theirs := view.contract(rival)) and score + 10 * theirs >= view.target:
            kind = "note_they_go_out" if view.seating.has_partners else "note_they_go_out_alone"
            return clause(kind, contract=theirs, target=view.target, rival=Seat(rival))
    if view.scores[side] + 10 * ours >= view.target:
        return clause("note_we_go_out", contract=ours, target=view.target)
    return None


def _nil_plan(view: View, study: Study | None) -> Clause:
    hand, partner = view.hand or (), view.seat.partner
    trumps, danger, cover = [card for card in hand if card.suit is Suit.SPADES], _nil_danger(hand), view.partner_bid
    if view.rules.nil_pass and not is_nil(cover):
        return clause("nil_with_a_pass", card=danger, seat=partner)
    if danger.rank < _JACK and not trumps:
        return clause("nil_without_trumps")
    can_duck = {card.suit for card in hand if card.rank <= _LOW or card in trumps} == {card.suit for card in hand}
    if danger.rank < _JACK and len(trumps) < 4 and can_duck:
        return clause("nil_with_low_trumps", card=max(trumps))
    if study:
        danger = _most_often_caught(view, study.after)
    if isinstance(cover, int) and cover >= 4 and danger.rank <= _JACK + 1:
        return clause("nil_with_cover", card=danger, seat=partner, bid=cover)
    return clause("nil_gamble", card=danger)


def _most_often_caught(view: View, on_nil: PlayOuts) -> Card:
    caught = on_nil.first_won_by(view.seat)
    return max(view.hand or (), key=lambda card: (caught & on_nil.won_with(card)).sum())


def _nil_danger(hand: Hand) -> Card:
    """The card hardest to lose: the top trump, or the lowest of a suit that starts high."""
    suits = {suit: held for suit in Suit if (held := [card for card in hand if card.suit is suit])}
    return max(((max if suit is Suit.SPADES else min)(held) for suit, held in suits.items()), key=lambda c: c.rank)


def _odds(view: View, bid: int, other: int, comparison: Comparison) -> Clause | None:
    if (goal := comparison.goal) not in (Goal.CONTRACT, Goal.NIL):
        return odds_clause(view, other, comparison, goal) if goal and other != NIL else None
    odds, other_odds = map(Share, comparison.odds)
    if NIL in (bid, other):
        return clause(
            "odds_nil_bid" if bid == NIL else "odds_no_nil", other=other, odds=odds, fails=Share(100 - other_odds)
        )
    if bid > other:
        return clause("odds_higher_bid", bid=bid, other=other, odds=odds)
    return clause("odds_lower_bid", other=other, odds=odds, other_odds=other_odds) if odds > other_odds else None
