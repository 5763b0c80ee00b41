import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daily.spades import (
    BIDS,
    BLIND,
    DECK,
    LOOK,
    Card,
    Deal,
    Foul,
    ImpossibleDeal,
    Match,
    Seat,
    Trick,
    cards,
    playable,
    shuffled_hands,
)
from tests.spades.games import deal_with, foul, played_at_random, random_states

seeds = st.integers(0, 2**32)


@pytest.mark.parametrize(
    ("played", "winner"),
    [("5H KH 2H AH", Seat.SOUTH), ("5H AD AC 2H", Seat.WEST), ("AH 2S KH QH", Seat.NORTH), ("AH 2S 3S KH", Seat.EAST)],
)
def test_the_highest_spade_wins_or_else_the_highest_of_the_suit_led(played, winner):
    assert Trick(Seat.WEST, cards(played)).winner is winner


def test_bidding_and_play_start_left_of_the_dealer():
    deal = deal_with(dealer=1)
    assert deal.turn is Seat.NORTH
    assert deal.after(1, 2, 3, 4).bids == (3, 4, 1, 2)
    assert deal.after(1, 2, 3, 4).turn is Seat.NORTH


def test_each_foul_is_named():
    bidding = deal_with(south="2C AS", west="AC AH")
    playing = bidding.after(3, 3, 3, 3)
    assert foul(bidding, Card("2C")) is Foul.BID_FIRST
    assert {foul(bidding, bid) for bid in (14, -1, 2.5, 2.0, True, "3", None)} == {Foul.BID_OUT_OF_RANGE}
    assert foul(bidding, BLIND) is Foul.NO_BLIND_NIL
    assert foul(playing, 3) is Foul.BIDDING_OVER
    assert foul(playing, Card("2C"), 3) is Foul.BIDDING_OVER
    assert foul(playing, Card("AC")) is Foul.NOT_HELD
    assert foul(playing, Card("AS")) is Foul.SPADES_UNBROKEN
    assert foul(playing, *cards("2C AH")) is Foul.FOLLOW_SUIT
    assert foul(random_states(0)[-1], Card("AS")) is Foul.DEAL_OVER


def test_a_leader_with_only_spades_may_lead_either():
    assert playable(cards("4S 9S"), None, spades_broken=False) == cards("4S 9S")


def test_a_forced_spade_lead_does_not_break_spades():
    deal = deal_with(
        south="AC KC QC 2S 3S 4S 5S 6S 7S 8S 9S TS JS", west="2C 3C 4C AS KS", north="5C 6C 7C QS", east="8C 9C TC JC"
    )
    deal = deal.after(3, 3, 3, 3, *cards("AC 2C 5C 8C KC 3C 6C 9C QC 4C 7C TC 2S AS QS JC"))
    assert deal.turn is Seat.WEST
    assert not deal.spades_broken
    assert foul(deal, Card("KS")) is Foul.SPADES_UNBROKEN


def test_trumping_breaks_spades():
    deal = deal_with(south="2C", west="2D 3D 4D 5D 6D 7D 8D 9D TD JD QD 2S 3S").after(3, 3, 3, 3, *cards("2C 2S"))
    while len(deal.plays) < 4:
        deal = deal.after(deal.legal[0])
    assert deal.turn is Seat.WEST
    assert Card("3S") in deal.legal


@pytest.mark.parametrize(("scores", "allowed", "offered"), [((0, 100), 1, 1), ((0, 99), 1, 0), ((0, 100), 0, 0)])
def test_blind_nil_is_offered_to_a_side_that_trails_by_100(scores, allowed, offered):
    view = replace(deal_with(), scores=scores, blind_nil=bool(allowed)).view()
    assert (view.hand is None, view.legal) == ((True, (BLIND, LOOK)) if offered else (False, BIDS))


def test_the_hand_stays_hidden_until_the_seat_has_chosen():
    deal = replace(deal_with(), scores=(0, 100), blind_nil=True)
    assert foul(deal, 3) is Foul.BLIND_OR_LOOK
    assert deal.view(Seat.NORTH).hand is None
    assert deal.after(BLIND).view(Seat.SOUTH).hand == deal.hands[0]
    assert deal.after(LOOK).view().hand == deal.hands[0]
    assert foul(deal, LOOK, BLIND) is Foul.NO_BLIND_NIL


@pytest.mark.parametrize(
    "wrong", [{"hands": [DECK[:13]] * 4}, {"hands": [DECK[:26], DECK[26:]]}, {"dealer": 4}, {"bags": (10, 0)}]
)
def test_an_impossible_deal_is_refused(wrong):
    with pytest.raises(ImpossibleDeal):
        Deal.start(**{"hands": deal_with().hands, "dealer": 0} | wrong)


@given(seeds)
def test_a_deal_is_its_hands_and_its_moves(seed):
    states = random_states(seed)
    end = states[-1]
    assert (sorted(end.plays), sum(end.taken), end.turn, end.legal) == (list(DECK), 13, None, ())
    assert states[0].after(*end.moves) == end
    assert end.rewound(seed % len(states)) == states[seed % len(states)]
    assert [view for view, _ in end.history()] == [state.view() for state in states[:-1]]


@settings(max_examples=10)
@given(seeds)
def test_exactly_the_legal_moves_are_accepted(seed):
    for deal in random_states(seed):
        for move in {*DECK, *BIDS, BLIND, LOOK} - set(deal.legal):
            assert foul(deal, move)
        for move in deal.legal:
            assert deal.after(move).moves == (*deal.moves, move)


@settings(max_examples=15)
@given(seeds)
def test_a_match_carries_scores_and_bags_and_passes_the_deal_left(seed):
    rng, match = random.Random(seed), Match(target=250, blind_nil=True)
    while match.needs_cards:
        before = match
        match = match.dealt(shuffled_hands(rng.randrange))
        *_, end = played_at_random(match.deals[-1], rng)
        assert (match.scores, match.winner) == (before.scores, None)
        match = match.after(*end.moves)
        assert (end.scores, end.bags, end.dealer) == (before.scores, before.bags, (len(match.deals) + 2) % 4)
    assert match.scores == tuple(sum(deal.points[side] for deal in match.deals) for side in (0, 1))
    assert match.scores[match.winner] > match.scores[1 - match.winner]
    with pytest.raises(ImpossibleDeal):
        match.dealt(end.hands)


def test_the_shuffle_favours_no_seat():
    rng = random.Random(1)
    south = Counter(card for _ in range(2000) for card in shuffled_hands(rng.randrange)[0])
    assert all(420 < south[card] < 580 for card in DECK)


@settings(max_examples=15)
@given(seeds)
def test_what_a_deal_hands_on_is_what_would_be_worked_out_afresh(seed):
    for deal in random_states(seed):
        for handed in (deal, deal.view(0)):
            fresh = replace(handed)
            assert (handed.tricks, handed.trick) == (fresh.tricks, fresh.trick)
            assert handed.spades_broken == fresh.spades_broken
