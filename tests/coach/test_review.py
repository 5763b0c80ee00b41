import random
from dataclasses import replace

import numpy as np
import pytest
from daily.coach.outcomes import Fact, outcomes
from daily.coach.pricing import Review, Stake, Verdict, price, review_deal

from daily.bots import Level, choose
from daily.spades import BLIND, NIL, Card, Deal, Seat, View, cards, shuffled_hands, sorted_hand
from tests.games import DAY, finished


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
    ("hand", "bid", "better", "stake"),
    [
        (STRONG, NIL, range(6, 10), Stake.RISKY_NIL),
        (STRONG, 13, range(6, 10), Stake.CONTRACT),
        (STRONG, 1, range(6, 10), Stake.UNDERBID),
        (WEAK, 3, [NIL], Stake.MISSED_NIL),
    ],
)
def test_a_foolish_bid_is_a_mistake_with_a_better_bid_and_a_reason(hand, bid, better, stake):
    decision = price(south(hand, (None,) * 4), bid)
    assert (decision.trick, decision.verdict, decision.why.stake) == (0, Verdict.MISTAKE, stake)
    assert decision.better in better
    assert decision.cost > 30


def test_winning_a_trick_on_nil_when_a_duck_was_there_costs_the_whole_swing():
    view = south(WEAK.replace("6H", "KH"), (NIL, 4, 5, 3), "9H TH 8H", dealer=Seat.SOUTH)
    decision = price(view, Card("KH"))
    assert (decision.why.stake, decision.why.played) == (Stake.NIL, 0)
    assert decision.better in cards("2H 3H 5H")
    assert 180 < decision.cost < 280


def test_leaving_a_partners_nil_to_take_the_trick_is_blamed_on_the_cover():
    view = south(STRONG, (7, 3, NIL, 3), "5H 9H 6H", dealer=Seat.SOUTH)
    decision = price(view, Card("3H"))
    assert (decision.better, decision.why.stake, decision.why.played) == (Card("KH"), Stake.COVER, 0)


def test_cards_with_nothing_live_between_them_are_no_choice_at_all():
    view = south(WEAK, (1, 4, 4, 3), "4H", dealer=Seat.NORTH)
    assert price(view, Card("6H")).verdict is not Verdict.FORCED
    view = south(WEAK, (1, 4, 4, 3), "4H AH", dealer=Seat.WEST)
    assert price(view, Card("6H")).verdict is Verdict.FORCED


def test_the_price_is_the_same_wherever_the_hidden_cards_really_were():
    deal = seeded(3)
    south_hand, west, north, east = deal.hands
    swapped = replace(deal, hands=(south_hand, east, west, north))
    one, other = (review_deal(finished(start.after(5)), Seat.SOUTH) for start in (deal, swapped))
    assert one.decisions[0] == other.decisions[0]
    assert one.decisions[1:] != other.decisions[1:]


def test_whoever_follows_teach_makes_no_mistake():
    for number in range(3):
        assert review_deal(finished(seeded(number), level=Level.HARD), Seat.SOUTH).mistakes == []


def test_the_score_is_the_outlook_less_the_mistakes_plus_the_luck(careless):
    for deal, review in careless:
        assert [decision.trick for decision in review.decisions] == list(range(14))
        assert review.outlook - review.cost + sum(review.swings.values()) == deal.margin()


def test_the_review_leads_with_at_most_three_mistakes_costliest_first():
    view = south(STRONG, (None,) * 4)
    review = Review(tuple(price(view, bid) for bid in (4, choose(Level.HARD, view), 13, 1, NIL)), score=0)
    assert len(review.mistakes) == 4
    assert [mistake.played for mistake in review.costliest] == [13, NIL, 1]


def test_every_mistake_holds_up_on_other_sampled_deals_and_noise_costs_nothing(careless):
    close, gains = 0, []
    for deal, review in careless:
        views = [view for view, _ in deal.history() if view.seat is Seat.SOUTH]
        for view, decision in zip(views, review.decisions, strict=True):
            if decision.verdict is Verdict.MISTAKE:
                again = outcomes(view, [decision.played, decision.better], 4000, skip=4000)
                gains.append((again[decision.better] - again[decision.played])[:, Fact.MARGIN].mean())
            else:
                assert (decision.cost, decision.better) == (0, None)
                close += decision.verdict is Verdict.CLOSE
    assert close >= 3
    assert min(gains) > 0
    assert sum(gains) == pytest.approx(sum(review.cost for _, review in careless), rel=0.15)


def test_the_sampled_deals_come_in_one_order_and_can_be_skipped():
    view = finished(DAY.deal).rewound(21).view()
    ours = outcomes(view, view.legal, 30)
    later = outcomes(view, view.legal, 10, skip=20)
    for move in view.legal:
        assert np.array_equal(outcomes(view, [move], 20)[move], ours[move][:20])
        assert np.array_equal(later[move], ours[move][20:])


@pytest.mark.parametrize("number", range(24))
def test_the_facts_of_a_last_card_are_those_of_the_rules(number):
    luck = random.Random(number)
    deal = seeded(number, bags=(8, 8)).after(*(luck.choice([NIL, 1, 3, 5]) for _ in range(4)))
    view = (deal := finished(deal)).rewound(55).view()
    seat, side = view.seat, view.seat.side
    ours, theirs = deal.score(side), deal.score(1 - side)
    nil_made = [deal.bids[other] == NIL and not deal.taken[other] for other in (seat, seat.partner)]
    facts = list(outcomes(view, view.legal, 1)[view.legal[0]][0])
    del facts[Fact.MATCH_CHANCE]
    assert facts == [
        *(deal.margin(side), ours.made, *nil_made, not theirs.made),
        *(-100 in theirs.nils, not ours.bag_penalty, bool(theirs.bag_penalty)),
    ]


def test_any_seat_of_a_match_can_be_reviewed_and_a_blind_nil_is_not_priced():
    start = seeded(4, scores=(300, 100), target=500, blind_nil=True)
    deal = finished(start.after(BLIND))
    pauses = []
    review = review_deal(deal, Seat.WEST, lambda: pauses.append(1))
    assert [decision.trick for decision in review.decisions] == list(range(1, 14))
    assert (review.score, review.at(0)) == (deal.margin(1), None)
    assert len(pauses) > len(review.decisions)


def test_a_bid_that_gives_up_points_but_not_the_match_is_no_mistake():
    view = south(STRONG, (None, 2, 2, 2), dealer=Seat.SOUTH, scores=(490, 0), target=500)
    timid = next(bid for bid in (3, 4) if bid != choose(Level.HARD, view))
    assert price(view, timid).verdict is Verdict.FOR_THE_MATCH
    assert price(replace(view, scores=(0, 0), target=None), timid).verdict is Verdict.MISTAKE


def test_an_unfinished_deal_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review_deal(DAY.deal, Seat.SOUTH)
