import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.spades import BLIND, NIL, match_winner, score_side

WORKED = {
    "made, with bags": ((4, 3), (5, 4), 0, 72, 2),
    "set": ((4, 3), (3, 3), 0, -70, 0),
    "set by one": ((3, 3), (2, 3), 0, -60, 0),
    "partner makes up for you": ((4, 3), (1, 6), 0, 70, 0),
    "tenth bag": ((2, 3), (4, 3), 8, -48, 0),
    "two bag penalties": ((1, 1), (7, 6), 9, -169, 0),
    "Nil made": ((NIL, 4), (0, 5), 0, 141, 1),
    "Nil made, partner set": ((NIL, 5), (0, 4), 0, 50, 0),
    "Nil failed": ((NIL, 4), (2, 4), 0, -58, 2),
    "a failed Nil's trick does not save the contract": ((NIL, 5), (1, 4), 0, -149, 1),
    "a failed Nil's trick is the tenth bag": ((NIL, 4), (1, 4), 9, -159, 0),
    "both Nil, made": ((NIL, NIL), (0, 0), 0, 200, 0),
    "both Nil, one failed": ((NIL, NIL), (0, 3), 0, 3, 3),
    "Blind Nil made": ((BLIND, 5), (0, 5), 0, 250, 0),
    "Blind Nil failed": ((BLIND, 5), (1, 5), 0, -149, 1),
    "contract above 13": ((8, 7), (7, 6), 0, -150, 0),
}


@pytest.mark.parametrize(("bids", "tricks", "bags", "points", "bags_after"), WORKED.values(), ids=WORKED)
def test_worked_scores(bids, tricks, bags, points, bags_after):
    score = score_side(bids, tricks, bags)
    assert (score.points, score.bags) == (points, bags_after)


def test_a_score_is_itemised():
    score = score_side((NIL, 4), (1, 5), 8)
    assert (score.contract_points, score.nils, score.new_bags, score.bag_penalty) == (40, (-100, 0), 2, -100)


bids = st.sampled_from([*range(14), BLIND])


@given(bids, bids, st.integers(0, 6), st.integers(0, 7), st.integers(0, 9))
def test_no_bag_is_lost_and_the_partners_order_does_not_matter(first, second, first_took, second_took, bags):
    score = score_side((first, second), (first_took, second_took), bags)
    assert bags + score.new_bags == score.bags - score.bag_penalty // 10
    assert score_side((second, first), (second_took, first_took), bags).points == score.points


@pytest.mark.parametrize(
    ("target", "scores", "winner"),
    [
        (500, (499, 480), None),
        (500, (500, 499), 0),
        (500, (510, 530), 1),
        (500, (520, 520), None),
        (500, (-199, 0), None),
        (500, (-200, -190), 1),
        (500, (-210, -300), 0),
        (500, (-200, -200), None),
        (250, (240, 251), 1),
    ],
)
def test_match_endings(target, scores, winner):
    assert match_winner(scores, target) == winner
