import random

import pytest

from daily.bots import Goal
from daily.bots.reasons.comparing import Comparison
from daily.coach import Decision, Judgement, Review, turns
from daily.coach.story import story
from daily.spades import NIL, Deal, Seat, shuffled_hands


@pytest.mark.parametrize("number", range(40))
def test_what_the_hand_was_about_is_true_of_the_deal(number):
    luck = random.Random(number)
    deal = Deal.start(shuffled_hands(luck.randrange), number % 4, bags=(luck.randrange(10), luck.randrange(10)))
    deal = deal.after(*(luck.choice([NIL, *[1, 2, 3, 4] * 3]) for _ in Seat))
    while not deal.over:
        deal = deal.after(luck.choice(deal.legal))
    seat = Seat(number // 4 % 4)
    faultless = tuple(Decision(view, Judgement(move, 0, {}), move) for view, move in turns(deal, seat))
    about, _, to_carry = story(deal, seat, Review(faultless, deal.margin(seat.side)))
    said, ours, theirs = about.template.format_map(about.facts), deal.score(seat.side), deal.score(1 - seat.side)
    assert to_carry.template.startswith("No mistakes")
    assert ("Nil" in said) == (NIL in deal.bids)
    if NIL in deal.bids:
        whose = [seat] if "your Nil" in said else [seat.partner] if "partner" in said else [seat.left, seat.after(3)]
        fell = [n for n, trick in enumerate(deal.tricks, 1) if trick.winner in whose and deal.bids[trick.winner] == NIL]
        assert NIL in [deal.bids[each] for each in whose]
        assert said.endswith(f"fell at trick {fell[0]}.") if fell else "fell" not in said
    else:
        assert ("short of" in said, "you set" in said) == (not ours.made, ours.made and not theirs.made)
        assert "both sides made" not in said or (ours.made and theirs.made)
        assert "your side paid" not in said or ours.bag_penalty


@pytest.mark.parametrize(("bid", "words"), [(2, "You got away with your bid"), (13, "The turning point was your bid")])
def test_an_overbid_is_the_turning_point_only_if_the_contract_failed(bid, words):
    deal = Deal.start(shuffled_hands(random.Random(1).randrange), Seat.EAST).after(bid, 1, 1, 1)
    while not deal.over:
        deal = deal.after(deal.legal[-1])
    costly = Comparison(20, 1, Goal.CONTRACT, Goal.CONTRACT, (90, 50), 0)
    view = turns(deal, Seat.SOUTH)[0][0]
    overbid = Decision(view, Judgement(1, 0, dict.fromkeys(set(view.legal) - {1}, costly)), bid)
    assert story(deal, Seat.SOUTH, Review((overbid,), deal.margin(0)))[1].template.startswith(words)
