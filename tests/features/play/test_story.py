from types import SimpleNamespace

import pytest

from daily.features.play.views.story import story_of
from daily.spades import score_side
from daily.web.card_table import solo_sitters


@pytest.mark.parametrize(
    ("bids", "taken", "bags", "story"),
    [
        ((4, 0, 3, 5), (4, 1, 3, 5), (0, 0), "You broke Pepper’s Nil, and your side made exactly 7."),
        ((3, 3, 3, 3), (4, 3, 3, 3), (0, 0), "Your side bid 6 and took 7."),
        ((3, 3, 3, 3), (4, 3, 3, 3), (9, 0), "Your side made its 6, but bags cost 100."),
        ((4, 3, 4, 3), (3, 4, 3, 3), (0, 0), "Your side fell 2 short of its 8."),
        ((3, 4, 3, 3), (4, 3, 4, 2), (0, 0), "You set the opponents, and your side took 8 for its 6."),
        ((0, 3, 5, 3), (0, 5, 4, 4), (0, 0), "You made your Nil, but your side fell 1 short of its 5."),
        ((0, 3, 5, 3), (1, 4, 5, 3), (0, 0), "Your Nil failed, but your side made exactly 5."),
        ((5, 3, 0, 3), (7, 3, 0, 3), (8, 0), "You covered Olive’s Nil, but bags cost your side 100."),
        ((5, 3, 0, 3), (4, 3, 2, 4), (0, 0), "Olive’s Nil failed, and your side fell 1 short of its 5."),
        ((4, 5, 3, 0), (4, 6, 3, 0), (0, 0), "Miso made Nil, but your side made exactly 7."),
        ((3, 2, 2, 2), (3, 4, 2, 4), (0, 7), "The opponents paid for their bags, and your side made exactly 5."),
        ((0, 5, 0, 5), (0, 6, 1, 6), (0, 0), "One of your side’s two Nils was made."),
        ((0, 5, 0, 5), (0, 7, 0, 6), (0, 0), "Your side made both its Nils."),
    ],
)
def test_the_story_is_the_most_striking_event_and_the_contract(bids, taken, bags, story):
    deal = SimpleNamespace(bids=bids, taken=taken, score=lambda n: score_side(bids[n::2], taken[n::2], bags[n]))
    assert story_of(deal, solo_sitters()) == story
