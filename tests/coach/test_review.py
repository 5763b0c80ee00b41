import random
from dataclasses import replace

import numpy as np
import pytest

from daily.bots import Goal, Level, choose
from daily.bots.endings import MARGIN
from daily.bots.reasons.stakes import GOALS, stakes_of
from daily.bots.registry import bot_version
from daily.coach import Decision, Judgement, Mark, Review, accuracy, judge, review_deal
from daily.spades import BLIND, LOOK, NIL, Card, Deal, Seat, View, cards, shuffled_hands, sorted_hand
from tests.games import DAY, finished


def price(view, move):
    return Decision(view, judge(view), move)


def endings(view, moves, deals, skip=0):
    return bot_version(2).sample_endings(view, moves, deals, skip)


def seeded(number, **options):
    return Deal.start(shuffled_hands(random.Random(number).randrange), number % 4, **options)


def south(hand, bids, plays="", dealer=Seat.EAST, **more):
    return View(seat=Seat.SOUTH, hand=sorted_hand(cards(hand)), dealer=dealer, bids=bids, plays=cards(plays), **more)


STRONG = "AS KS QS JS 4S AH KH 3H AD 4D AC 5C 2C"
WEAK = "2S 3S 2H 3H 5H 6H 2D 4D 5D 2C 3C 4C 7C"


@pytest.fixture(scope="module")
def careless():
    deals = [finished(seeded(number), slips=0.9, seed=number) for number in range(5)]
    return [(deal, review_deal(deal, Seat.SOUTH)) for deal in deals]


@pytest.mark.parametrize(
    ("hand", "bid", "better", "words"),
    [
        (STRONG, NIL, range(6, 10), "A Nil would fail 100% of the time"),
        (STRONG, 13, range(6, 10), "a bid of 13 would cut that to 0%"),
        (STRONG, 1, range(6, 10), "A bid of 1 is too timid"),
        (WEAK, 3, [NIL], "worth more than a bid of 3"),
    ],
)
def test_a_foolish_bid_is_a_blunder_with_a_better_bid_and_a_reason(hand, bid, better, words):
    decision = price(south(hand, (None,) * 4), bid)
    assert (decision.trick, decision.mark) == (0, Mark.BLUNDER)
    assert decision.best in better
    assert decision.cost > 30
    assert words in decision.reason.sentence()


def test_winning_a_trick_on_nil_when_a_duck_was_there_costs_the_whole_swing():
    view = south(WEAK.replace("6H", "KH"), (NIL, 4, 5, 3), "9H TH 8H", dealer=Seat.SOUTH)
    decision = price(view, Card("KH"))
    assert (decision.goal, decision.reason.facts["other_odds"]) == (Goal.NIL, 0)
    assert decision.best in cards("2H 3H 5H")
    assert 180 < decision.cost < 280


def test_leaving_a_partners_nil_to_take_the_trick_is_blamed_on_the_cover():
    view = south(STRONG, (7, 3, NIL, 3), "5H 9H 6H", dealer=Seat.SOUTH)
    decision = price(view, Card("3H"))
    assert (decision.best, decision.goal, decision.reason.facts["other_odds"]) == (Card("KH"), Goal.COVER, 0)


def test_cards_with_nothing_live_between_them_are_no_choice_at_all():
    view = south(WEAK, (1, 4, 4, 3), "4H", dealer=Seat.NORTH)
    assert not price(view, Card("6H")).forced
    view = south(WEAK, (1, 4, 4, 3), "4H AH", dealer=Seat.WEST)
    decision = price(view, Card("6H"))
    assert (decision.forced, decision.goal, decision.mark) == (True, Goal.FORCED, Mark.GOOD)


def test_the_price_is_the_same_wherever_the_hidden_cards_really_were():
    deal = seeded(3)
    south_hand, west, north, east = deal.hands
    swapped = replace(deal, hands=(south_hand, east, west, north))
    one, other = (review_deal(finished(start.after(5)), Seat.SOUTH) for start in (deal, swapped))
    assert one.decisions[0] == other.decisions[0]
    assert one.decisions[1:] != other.decisions[1:]


def test_whoever_follows_teach_is_charged_nothing():
    for number in range(2):
        review = review_deal(finished(seeded(number), level=Level.HARD), Seat.SOUTH)
        assert (review.accuracy, review.cost, review.mistakes) == (100, 0, [])


def test_the_review_recommends_only_what_teach_does(careless):
    for _, review in careless:
        assert [each.best for each in review.decisions] == [choose(Level.HARD, each.view) for each in review.decisions]


def test_the_score_is_the_outlook_less_both_partners_mistakes_plus_the_luck(careless):
    for deal, review in careless:
        assert [decision.trick for decision in review.decisions] == list(range(14))
        assert review.outlook - review.cost - review.partners_cost + review.luck == deal.margin()
        assert sum(review.swings) == pytest.approx(review.luck, abs=1.5)


def test_a_partner_s_errors_are_not_called_luck():
    review = review_deal(finished(seeded(3), slips=0.9, seed=1, seat=Seat.NORTH), Seat.SOUTH)
    assert {error.view.seat for error in review.partners_errors} == {Seat.NORTH}
    assert replace(review, partners=()).luck == review.luck - review.partners_cost < review.luck


def test_the_review_leads_with_at_most_three_mistakes_costliest_first():
    view = south(STRONG, (None,) * 4)
    judgement = judge(view)
    review = Review(tuple(Decision(view, judgement, bid) for bid in (4, judgement.best, 13, 1, NIL)), score=0)
    assert len(review.mistakes) == 4
    assert [mistake.played for mistake in review.costliest] == [13, NIL, 1]
    assert Judgement.from_bytes(judgement.to_bytes()) == judgement


def test_the_best_decision_is_the_one_furthest_ahead_of_every_other_choice():
    cover = south(STRONG, (7, 3, NIL, 3), "5H 9H 6H", dealer=Seat.SOUTH)
    forced = south(WEAK, (1, 4, 4, 3), "4H AH", dealer=Seat.WEST)
    others = price(forced, Card("6H")), price(cover, Card("3H"))
    assert Review(others, score=0).best_decision is None
    finest = Review((*others, price(cover, Card("AH"))), score=0).best_decision
    assert (finest.played, finest.merit, finest.reason.facts["card"]) == (Card("AH"), others[1].cost, Card("AH"))


def test_every_mistake_holds_up_on_other_sampled_deals_and_noise_costs_nothing(careless):
    mistakes = [mistake for _, review in careless for mistake in review.mistakes]
    again = [endings(each.view, [each.played, each.best], 2000, 4000)[..., MARGIN].mean(axis=1) for each in mistakes]
    gains = [best - played for played, best in again]
    assert min(gains) > 0
    assert sum(gains) == pytest.approx(sum(each.cost for each in mistakes), rel=0.15)
    assert sum(not (each.is_best or each.cost) for _, review in careless for each in review.decisions) >= 3


def test_accuracy_falls_with_every_cost_and_is_100_only_with_none():
    found = [accuracy(costs) for costs in ([], [0.1], [5], [5, 5], [5, 5, 100], [200] * 14)]
    assert found == sorted(set(found), reverse=True)
    assert (found[0], found[1], found[-1]) == (100, 99, 0)


def test_the_sampled_deals_come_in_one_order_and_can_be_skipped():
    view = finished(DAY.deal).rewound(21).view()
    ours = endings(view, view.legal, 30)
    assert np.array_equal(endings(view, view.legal[-1:], 20)[0], ours[-1, :20])
    assert np.array_equal(endings(view, view.legal, 10, skip=20), ours[:, 20:])


@pytest.mark.parametrize("number", range(24))
def test_the_stakes_of_a_last_card_are_those_of_the_rules(number):
    luck = random.Random(number)
    deal = seeded(number, bags=(8, 8)).after(*(luck.choice([NIL, 1, 3, 5]) for _ in range(4)))
    view = (deal := finished(deal)).rewound(55).view()
    seat, side = view.seat, view.seat.side
    ours, theirs = deal.score(side), deal.score(1 - side)
    nil_made = [deal.bids[other] == NIL and not deal.taken[other] for other in (seat, seat.partner)]
    stakes = stakes_of(view, view.legal[0], endings(view, view.legal, 1)[0])
    assert stakes.points.sum() == stakes.margin[0] == deal.margin(side)
    assert list(stakes.reached[: GOALS.index(Goal.TRICKS), 0]) == [
        *(ours.made, *nil_made, not theirs.made),
        *(-100 in theirs.nils, not ours.bag_penalty, bool(theirs.bag_penalty)),
    ]


def test_any_seat_of_a_match_can_be_reviewed_and_a_blind_nil_is_priced():
    deal = finished(seeded(4, scores=(300, 200), target=500, blind_nil=True).after(BLIND))
    review = review_deal(deal, Seat.WEST)
    assert [decision.trick for decision in review.decisions] == list(range(14))
    blind = review.at(0)
    assert (review.score, blind.played, blind.best, blind.goal) == (deal.margin(1), BLIND, LOOK, Goal.MATCH)
    assert blind.cost > 10


def test_a_bid_that_gives_up_points_but_not_the_match_costs_little():
    view = south(STRONG, (None, 2, 2, 2), dealer=Seat.SOUTH, scores=(490, 0), target=500)
    assert price(view, 3).mark is not Mark.BLUNDER
    assert price(view, 3).cost < price(replace(view, scores=(0, 0), target=None), 3).cost / 2


def test_an_unfinished_deal_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review_deal(DAY.deal, Seat.SOUTH)
