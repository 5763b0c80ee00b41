import random
from collections import Counter
from dataclasses import replace

import pytest

from daily.bots import Level, UnknownVersion, advise, choose
from daily.bots.arena.blunders import KINDS, blunder_chances
from daily.bots.arena.contest import Team, pair_of_deals, seeded_hands
from daily.spades import BLIND, LOOK, Card, Deal, IllegalMove, ImpossibleView, Seat, View, cards


@pytest.mark.parametrize("level", Level)
def test_every_level_moves_legally_whatever_the_others_have_done(level, wild_play):
    views = [view for _, steps in wild_play for view, _ in steps]
    for view in views[:: 11 if level is Level.HARD else 1]:
        assert choose(level, view) in view.legal


def test_advice_is_the_chosen_move(wild_play):
    for view, _ in wild_play[0][1]:
        for level in Level:
            assert advise(level, view).move == choose(level, view)


@pytest.mark.parametrize("level", Level)
def test_a_move_is_unchanged_when_hidden_cards_are_swapped(level, self_play):
    luck, compared = random.Random(0), 0
    for finished, _ in self_play[:60]:
        deal = finished.rewound(luck.randrange(40))
        left, right = deal.turn.left, deal.turn.partner.left
        swap = {(one := luck.choice(deal.held(left))): (other := luck.choice(deal.held(right))), other: one}
        hands = tuple(tuple(sorted(swap.get(card, card) for card in hand)) for hand in deal.hands)
        try:
            twin = replace(deal.rewound(), hands=hands).after(*deal.moves)
        except IllegalMove:
            continue
        assert choose(level, twin.view()) == choose(level, deal.view())
        compared += 1
    assert compared > 30


def test_the_order_of_the_hand_makes_no_difference(self_play):
    for view, move in self_play[0][1]:
        assert choose(Level.DAILY, replace(view, hand=view.hand[::-1])) == move


def test_the_daily_bot_makes_no_plain_blunder(self_play):
    moves = [(view, move) for _, steps in self_play for view, move in steps if isinstance(move, Card)]
    tally = Counter(chance for view, move in moves for chance in blunder_chances(view, move))
    assert [kind for kind, blundered in tally if blundered] == []
    assert {kind for kind, _ in tally} >= set(KINDS) - {"rescues_opposing_nil"}


@pytest.mark.parametrize(("better", "worse"), [(Level.DAILY, Level.MEDIUM), (Level.MEDIUM, Level.EASY)])
def test_each_level_outscores_the_one_below(better, worse):
    first, second = (Team((lambda view, level=level: choose(level, view),) * 2) for level in (better, worse))
    assert sum(pair_of_deals(first, second, 2, number) for number in range(80)) / 80 > 5


def blind_offer(scores, bids=(None, 3, 4, 2)):
    return View(seat=Seat.SOUTH, dealer=Seat.SOUTH, hand=None, bids=bids, scores=scores, target=500)


def test_hard_bids_blind_nil_only_when_nothing_else_can_save_the_match():
    assert choose(Level.HARD, blind_offer((310, 480))) == BLIND
    assert choose(Level.HARD, blind_offer((0, 100))) == LOOK
    assert choose(Level.HARD, blind_offer((310, 480), bids=(None, 3, 0, 2))) == LOOK


def test_an_unknown_version_of_the_daily_bot_is_refused():
    with pytest.raises(UnknownVersion, match="not 99"):
        choose(Level.DAILY, Deal.start(seeded_hands(0), 0).view(), version=99)


OPENING = View(
    seat=Seat.SOUTH, dealer=Seat.EAST, bids=(3, 3, 3, 3), hand=cards("2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2D")
)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "changes",
    [
        {"seat": Seat.WEST},
        {"hand": cards("2C 3C")},
        {"hand": ()},
        {"hand": None},
        {"bids": (3, 14, 3, 3)},
        {"bids": (None, 3, 3, 3)},
        {"bids": (3, 3, 3, None), "plays": cards("AC")},
        {"bags": (10, 0)},
        {"plays": cards("AC AC AC AC")},
        {"plays": cards("AC 2H 3H 4H") * 20},
        # Nobody else has diamonds, so eleven of them have nowhere to be.
        {"plays": cards("AD 2H 3H 4H"), "hand": OPENING.hand[1:]},
    ],
)
def test_an_impossible_view_gets_an_error(level, changes):
    with pytest.raises(ImpossibleView):
        choose(level, replace(OPENING, **changes))
