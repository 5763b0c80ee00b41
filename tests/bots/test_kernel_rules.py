"""The kernels keep their own copy of the rules, which must agree with `daily.spades`."""

import numpy as np
from numba import njit

from daily.bots import Level, choose, v1
from daily.bots.v1 import POSITION_SIZE, copy_position, legal_cards, margin, play_out, points


@njit
def judge(position, hand):
    return legal_cards(position, hand), points(position, 0), points(position, 1)


@njit
def margin_by_rules_of_thumb(position, hands):
    ending = np.zeros(POSITION_SIZE, np.int64)
    copy_position(position, ending)
    play_out(ending, hands)
    return margin(ending, 0)


def test_legal_cards_and_points_agree_with_the_rules(self_play, wild_play):
    for deal, steps in (*self_play[:40], *wild_play):
        for view, _ in steps:
            if not view.bidding:
                assert judge(*v1.encode_view(view))[0] == v1.encode_hand(view.legal)
        assert judge(v1.encode_position(deal), 0)[1:] == deal.points


def test_a_play_out_is_mediums_game(self_play):
    for finished, _ in self_play[:20:2]:
        deal = start = finished.rewound(2)
        while not deal.over:
            deal = deal.after(choose(Level.MEDIUM, deal.view()))
        hands = np.array([v1.encode_hand(hand) for hand in deal.hands])
        assert margin_by_rules_of_thumb(v1.encode_position(start), hands) == deal.margin(0)
