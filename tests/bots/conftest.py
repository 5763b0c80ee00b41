import random

import pytest

from daily.bots import Level, choose
from daily.bots.arena.contest import seeded_hands
from daily.spades import Deal


def _played(number):
    luck = random.Random(number)
    scores = (luck.randrange(-100, 490), luck.randrange(-100, 490))
    options = {"scores": scores, "target": 500, "blind_nil": number % 3 == 0} if number % 2 else {}
    deal = Deal.start(seeded_hands(1, number), number % 4, bags=(luck.randrange(10), luck.randrange(10)), **options)
    steps = []
    while not deal.over:
        view = deal.view()
        move = choose(Level.DAILY, view) if number < 200 or luck.random() < 0.7 else luck.choice(view.legal)
        steps.append((view, move))
        deal = deal.after(move)
    return deal, steps


@pytest.fixture(scope="session")
def self_play():
    """200 deals by the daily bot, alone and in matches, each with its views and moves."""
    return [_played(number) for number in range(200)]


@pytest.fixture(scope="session")
def wild_play():
    """40 deals in which many bids and cards are random."""
    return [_played(number) for number in range(200, 240)]
