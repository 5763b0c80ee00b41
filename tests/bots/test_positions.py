"""Positions in which Spades bots are known to blunder, each with the moves that a partner would accept."""

from dataclasses import replace

import pytest

from daily.bots import Level, choose
from daily.spades import Seat, View, cards, sorted_hand, view_from_json, view_to_json


def view(dealer, bids, hand, plays="", seat=0, **match):
    hand, plays = sorted_hand(cards(hand)), cards(plays)
    unchecked = View(seat=Seat(seat), dealer=Seat(dealer), bids=bids, hand=hand, plays=plays, target=500, **match)
    return view_from_json(view_to_json(unchecked))


POSITIONS = {
    "Do not trump partner's ace": (
        view(1, (2, 3, 4, 3), "9S 8S 4S 2S JD 9D 7D 5D 3D TC 8C 6C 4C", "AH 4H"),
        "JD 9D 7D 5D 3D TC 8C 6C 4C",
    ),
    "Do not overtake partner when last": (
        view(0, (3, 3, 3, 3), "AS 8S 4S KH 3H JD 9D 7D 5D TC 8C 6C 4C", "5H QH 7H"),
        "3H",
    ),
    "Trump as low as will do": (
        view(0, (3, 3, 3, 3), "AS QS 3S JD 9D 7D 5D 3D TC 8C 6C 4C 2C", "5H 7H KH"),
        "3S",
    ),
    "Win as cheaply as will do": (
        view(0, (3, 3, 3, 3), "KS 8S 4S AH QH 3H JD 9D 7D 5D TC 8C 6C", "5H 7H JH"),
        "QH",
    ),
    "Third hand plays high": (
        view(1, (3, 3, 3, 3), "AS 8S 4S KH 7H 3H QD 4D TC 8C 6C 4C 2C", "3D 6D"),
        "QD",
    ),
    "Do not waste an honour under partner's": (
        view(1, (3, 3, 3, 3), "AS 8S 4S KH 7H 3H QD 5D TC 8C 6C 4C 2C", "KD 6D"),
        "5D",
    ),
    "Cover partner's Nil": (
        view(0, (4, 3, 0, 4), "AS 8S 4S KH 7H 3H QD 5D 4D 2D AC JC 2C", "4C 9C 6C"),
        "JC AC",
    ),
    "Trump to cover partner's Nil": (
        view(0, (4, 3, 0, 4), "AS 8S 4S KH 9H 7H 3H 2H QD 8D 5D 4D 2D", "4C 9C 6C"),
        "4S 8S",
    ),
    "Keep a cover card when partner is safe": (
        view(2, (4, 3, 0, 4), "AS 8S 4S KH 7H 3H 2H KD 5D TC 8C 6C 4C", "AD"),
        "5D",
    ),
    "On Nil, shed the highest card that loses": (
        view(2, (0, 3, 5, 4), "8S 4S JH 7H 3H 9D 5D 4D 2D TC 6C 4C 2C", "QH"),
        "JH",
    ),
    "Leave an opponent's Nil holding the trick": (
        view(0, (4, 3, 3, 0), "AS KS 8S 4S KH 7H 3H QD 5D 4D 2D KC 3C", "2C 5C 8C"),
        "3C",
    ),
    "Do not lead low into partner's Nil": (
        view(3, (5, 3, 0, 4), "KS QS 8S 4S 3H 2H AD KD 5D 4D QC 3C 2C"),
        "AD KD QC",
    ),
    "No second Nil on a side": (
        view(1, (None, None, 0, 5), "5S 4S 8H 7H 3H 2H 9D 5D 4D 2D 7C 6C 3C"),
        "1",
    ),
    "Never Nil with the ace of spades": (
        view(0, (None, 4, 4, 3), "AS 2S 5H 4H 3H 2H 5D 4D 3D 2D 4C 3C 2C"),
        "1 2",
    ),
    "Bid a safe Nil": (
        view(0, (None, 3, 5, 3), "3S 2S 6H 4H 3H 2H 7D 5D 3D 2D 5C 4C 2C"),
        "0",
    ),
    "Bid what the hand is worth": (
        view(0, (None, 1, 1, 2), "AS KS QS JS 9S AH KH 3H AD 4D 2D 3C 2C"),
        "7 8 9",
    ),
    "Make the contract while covering a Nil": (
        view(
            0,
            (3, 0, 1, 5),
            "5H 6H 8H 8S",
            "3C 6C 7C 9C 2C 4C TC 8C 3D 8D KD QD 5C AD JC 3S AH 2H KH 3H "
            "AS 6S 5S 2S QS KS 4S TS 2D 5D 6D 7S 9S JS JD KC 4D 9D 7D",
            seat=3,
        ),
        "8S",
    ),
    "Take a bag to set the opponents": (
        view(
            1,
            (6, 1, 1, 4),
            "5D JS",
            "7C KC 5C 2C AC 3S 4C TC AH 3H 2H 9H AD TD 7D 2D KD JD 8D 6D AS 8S 7S 2S "
            "JH 5H KH QH QC 3C 3D 6C QD 9D 4D 9S TH 4H JC 5S TS QS 6H 4S 8C 7H 6S",
            bags=(7, 0),
        ),
        "JS",
    ),
    "Duck once both contracts are settled": (
        view(
            1,
            (3, 2, 3, 2),
            "9C 4S JS",
            "AC JC 2C TC QD KD 6D 4D AD 9D 5D 3S 4H 2H QH AH KC 3C 2D 5C 3H 5H 9H KH "
            "AS 5S 6S TS 2S 8S KS QS JH 7H 7C 6H 4C 3D 8C 9S 8D QC 7D",
            bags=(7, 7),
        ),
        "9C",
    ),
}


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.DAILY, Level.HARD])
@pytest.mark.parametrize("name", POSITIONS)
def test_the_bot_finds_an_acceptable_move(name, level):
    position, acceptable = POSITIONS[name]
    assert str(choose(level, position)) in acceptable.split()


def test_hard_bids_up_when_the_opponents_are_about_to_go_out():
    # Their five tricks take them to 505. The other eight give this side 510 if it bids them all, and 501 if not.
    last_chance = view(0, (None, 3, 4, 2), "AS 8S 4S KH 7H 3H AD 5D 4D TC 8C 6C 4C", scores=(430, 455))
    assert choose(Level.HARD, last_chance) == 4
    assert choose(Level.HARD, replace(last_chance, scores=(120, 150))) in (2, 3)
