import pytest
from hypothesis import given
from hypothesis import strategies as st

from daily.trainer.rating import Rating, even_rating

RATINGS = st.builds(Rating, st.floats(100, 3000), st.floats(45, 350), st.just(0.06))


def test_the_worked_example_in_glickman_s_paper():
    after = Rating(1500, 200, 0.06).after([(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)])
    # The paper rounds as it goes.
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


@given(RATINGS, RATINGS)
def test_a_win_raises_a_rating_and_a_loss_lowers_it(own, other):
    won, lost = (own.after([(other, score)]) for score in (1, 0))
    assert lost.value < own.value < won.value
    assert 45 <= won.deviation <= 350


def test_a_puzzle_begins_between_those_who_solve_it_and_those_who_do_not():
    assert even_rating([(1200, 0), (1800, 1)]) == 1500
    assert even_rating([(1200, 1), (1800, 1)]) < 1200 < 1800 < even_rating([(1200, 0), (1800, 0)])
