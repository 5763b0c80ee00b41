"""Stored days, proofs and downloaded games rely on these moves. If this fails, make a new version instead."""

import hashlib

from daily.bots import Level, choose
from daily.bots.v1.weights import WEIGHTS
from daily.spades import Deal, shuffled_hands


def below(seed, limit):
    return int.from_bytes(hashlib.sha256(f"{seed} {limit}".encode()).digest()) % limit


def game(number):
    """South plays at random in every other deal, as people may."""
    hands = shuffled_hands(lambda limit: below(number, limit))
    deal = Deal.start(hands, number % 4, bags=(number % 10, number // 10 % 10))
    while not deal.over:
        view = deal.view()
        whim = view.legal[below((number, len(view.plays)), len(view.legal))]
        deal = deal.after(whim if number % 2 and view.seat == 0 else choose(Level.DAILY, view, version=1))
    return " ".join(map(str, deal.moves))


def test_version_1_keeps_its_weights():
    assert hashlib.sha256(WEIGHTS.astype("<i2").tobytes()).hexdigest()[:16] == "155aaafb1527d999"


def test_version_1_keeps_its_moves():
    assert game(0) == (
        "2 6 2 0 7D AD JD KD KH 2H TH 9H 8C 6C 7C 9C 5D TD QD 9D 2C 3C AC KC JH QH 3H 8H "
        "5H 3D 4H 9S QC 3S 4S 4C 4D 2D QS 6H JC AS 6D 7S JS KS AH 5S TS 8D 5C 6S 2S 7H TC 8S"
    )
    assert hashlib.sha256("\n".join(map(game, range(120))).encode()).hexdigest()[:16] == "483e7e011b5b3165"
