"""Stored days, proofs and downloaded games rely on these moves. If this fails, make a new version instead."""

import hashlib

from daily.bots import Level, choose
from daily.bots.v1.weights import WEIGHTS
from daily.bots.v2.encoding import WEIGHTS as WEIGHTS_2
from daily.spades import Deal, shuffled_hands


def below(seed, limit):
    return int.from_bytes(hashlib.sha256(f"{seed} {limit}".encode()).digest()) % limit


def game(number, version=1):
    """South plays at random in every other deal, as people may."""
    hands = shuffled_hands(lambda limit: below(number, limit))
    deal = Deal.start(hands, number % 4, bags=(number % 10, number // 10 % 10))
    while not deal.over:
        view = deal.view()
        whim = view.legal[below((number, len(view.plays)), len(view.legal))]
        deal = deal.after(whim if number % 2 and view.seat == 0 else choose(Level.DAILY, view, version=version))
    return " ".join(map(str, deal.moves))


def test_version_1_keeps_its_weights():
    assert hashlib.sha256(WEIGHTS.astype("<i2").tobytes()).hexdigest()[:16] == "155aaafb1527d999"


def test_version_1_keeps_its_moves():
    assert game(0) == (
        "2 6 2 0 7D AD JD KD KH 2H TH 9H 8C 6C 7C 9C 5D TD QD 9D 2C 3C AC KC JH QH 3H 8H "
        "5H 3D 4H 9S QC 3S 4S 4C 4D 2D QS 6H JC AS 6D 7S JS KS AH 5S TS 8D 5C 6S 2S 7H TC 8S"
    )
    assert hashlib.sha256("\n".join(map(game, range(120))).encode()).hexdigest()[:16] == "483e7e011b5b3165"


def test_version_2_keeps_its_weights():
    assert hashlib.sha256(WEIGHTS_2.astype("<i8").tobytes()).hexdigest()[:16] == "a8b0a442b84c42b4"


def test_version_2_keeps_its_moves():
    assert game(0, 2) == (
        "2 6 2 0 5D AD JD KD KH 2H TH 9H TD QD 9D 7D 2C 3C 9C KC 8C 6C 7C TC AC 3S 4S 4C 3H 7H JH "
        "QH AS TS 7S 5S JS 2S 8D QS 9S 6S KS AH 3D 2D 5C 5H 4D 4H JC 6H 6D 8H QC 8S"
    )
    games = "\n".join(game(number, 2) for number in range(120))
    assert hashlib.sha256(games.encode()).hexdigest()[:16] == "778c925e3fd0d239"
