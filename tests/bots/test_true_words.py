"""Positions in which a grander sentence is near at hand, and would be false."""

import re

import pytest

from daily.bots import explain
from daily.coach import Decision, judge
from daily.coach.lesson import taught
from daily.spades import parse_move
from tests.bots.test_ideas import seen


@pytest.mark.parametrize(
    ("view", "move", "other", "true", "false"),
    [
        (
            seen(
                0,
                0,
                (3, 3, 3, 1),
                "9S KH TH 9H JD 8D 5D 2C",
                "QC KC 5C 8C 3C 6C AC 4S KD AD 6D 2D AS 3S 8S 7S 2S 5S QS JS",
            ),
            "8D",
            "9H",
            "lead the ♦8",
            "long diamonds",
        ),
        (
            seen(
                0,
                2,
                (1, 2, 4, 2),
                "9S 7S 4S JD 8D 7D JC",
                "AD 3D 5D 2D 4H 8H 9H QH AH 7H TH 6H KH 2S JH 9D TD KD QD 2H AC 2C 5C 4C",
            ),
            "JD",
            "JC",
            "lead the ♦J",
            "cash|only a trump",
        ),
        (
            seen(
                0,
                3,
                (5, 1, 4, 2),
                "JS TS 6S",
                "8D 2D AD 3D QD KD 5S 4D 2H 4H AH 7H 7S 2S 9S AS KH 6H 8H 3H 9H TC QH 5H AC 5C 4C JC 2C QC "
                "6C 7D KC 7C TD 3C TH JH QS 6D 4S 3S",
            ),
            "TS",
            "6S",
            "go up with the ♠10",
            "♠6 will",
        ),
        (
            seen(0, 3, (5, 1, 4, 2), "JS TS 9S 6S TH 5H 3H KC QC 5C", "8D 2D AD 3D QD KD 5S 4D 2H 4H AH 7H 7S 2S"),
            "9S",
            "6S",
            "♠9",
            "get the lead",
        ),
        (
            seen(
                0,
                0,
                (4, 1, 0, 5),
                "KS 6S 9D",
                "3H 2H AH JH 5D QD KD 3D 7H 6H QC 9H KH 3S QH 8C 4C 2C AC 4D 9C 2S JC KC TH 6C 8H 8S 3C 4S "
                "JS 7C 6D 2D 9S 7D 5C 5S 8D 5H",
            ),
            "6S",
            "KS",
            "lead the ♠6, and keep the ♠K",
            "throw|capture|Kept",
        ),
        (
            seen(
                0,
                2,
                (3, 1, 5, 1),
                "KS 9H 5H QC JC",
                "5D 3S 2D 4D AH 3H TH 2H 8C 2C KC 3C 9D 8D 7S 3D JH 6H 4C KH 6C 9C AC 2S TD 7C JS 7D QH 7H 6D 4H",
            ),
            "KS",
            "JC",
            "lead the ♠K",
            "Leading low",
        ),
        (
            seen(
                0,
                3,
                (1, 6, 1, 0),
                "QS 9S 4S JH 8H",
                "2C KC JC 9C AD TD 8D 2D 7D 3D 4D JD 2H KH 9H QH 9D 6D 6H KD 7H AH 6S TH QD 5H TC 5D 4C 3C AC 3H",
            ),
            "JH",
            "4S",
            "only a trump can beat it",
            "cash",
        ),
        (
            seen(
                0,
                0,
                (3, 3, 2, 1),
                "QS 9S 8S TD 6D 4D",
                "4C 6C 8C TC AC JC 7C 2C AD 8D 3D 7D JH 6H KH 2H AH 3H TH 7H 4H 5H 7S 9H 2D JD QD 9D KC 3C",
            ),
            "4D",
            "QS",
            "they still need 4 of the 6",
            "is a point|already the best",
        ),
        (
            seen(0, 2, (None, None, None, 3), "6S 2S 9H AD KD QD TD 8D 5D 4D TC 6C 4C", ""),
            "0",
            "1",
            "the risk is the ♥9",
            "duck",
        ),
        (
            seen(
                0,
                2,
                (1, 3, 3, 3),
                "TS KH JH 9D 8D 3D",
                "AD 2D 4D 5D 6D QD JD 2C KD 3S 5S 7D AC 6C 5C 4C KC 8C 7C JC QC 3H TC 4S QS 6S 2S AS",
            ),
            "3D",
            "JH",
            "who is out of diamonds",
            "may be short",
        ),
        (
            seen(
                0,
                0,
                (4, 2, 2, 2),
                "TS 9C 2C",
                "KD 5D 3D 8D 7C 4C TC QC 7H 2H AH 3H 7D AD 5S 2D AS 4S 3S 2S 8C 9D KC AC 3C 6C 7S 5C 9S KS "
                "6S 8S 4H 5H QH KH 8H 9H JS QS",
            ),
            "2C",
            "TS",
            "drive out the ♣J",
            "may trump",
        ),
        (
            seen(
                0,
                0,
                (4, 1, 1, 5),
                "JH 9H TC",
                "QC 2C 3C KC AH 7H QH 2H AC 5C 4C 9C JC 8S 6C 3H 5S 6S QS KS 3D 4D TD KD AS 4S 9S 7S 2S JS "
                "TS 6D 9D QD 7D AD KH 6H 8H 8D 4H",
            ),
            "JH",
            "9H",
            "go up with the ♥J",
            "100%",
        ),
        (
            seen(0, 1, (4, 0, 4, 3), "QS 9S 2S KH 6H 5H 4H KD TD 9D 2D 5C", "8C TC AC KC"),
            "4H",
            "KH",
            "lead low with the ♥4",
            "keep the low",
        ),
        (
            seen(0, 3, (0, 3, 2, 4), "5S TH QD 6D 4D 3D AC QC JC TC 9C", "2H 8H 4H QH 6H 5H KH JH 8C 4C 7C"),
            "9C",
            "AC",
            "Neither card can save the Nil",
            "Keep the Nil",
        ),
        (
            seen(
                0,
                0,
                (0, 4, 3, 2),
                "AH 4H 2H 2C",
                "6H 3H TH 9H 8C 3C JC 4C 7C KC 8S AC 3D 2D JD 6D 7H KH 8H 5H QS 6S 3S KS 9C TC 2S QC 8D 9D "
                "5D KD JS TS QD AS 9S 5S 4D",
            ),
            "2C",
            "AH",
            "the Nil is almost sure to be made",
            "dangerous",
        ),
        (
            seen(0, 1, (1, 4, 0, 6), "TS 7S 2S QH JH 6H 3H JD 8D 5D KC 4C 2C", "6D QD"),
            "5D",
            "8D",
            "keep the ♦8 to cover later",
            "little to choose",
        ),
    ],
)
def test_a_reason_says_only_what_the_position_bears_out(view, move, other, true, false):
    said = explain(view, parse_move(move), parse_move(other)).sentence()
    assert true in said
    assert not re.search(false, said)


@pytest.mark.parametrize(
    ("view", "played", "true", "false"),
    [
        (
            seen(
                0,
                2,
                (0, 2, 1, 7),
                "5S 2S KD QD 4D 8C 7C 3C 2C",
                "6H 5H KH AH QH 3H 7H 8H JH QS 4H 9H JD 9D AD 2D 4C 6C 9C",
            ),
            "3C",
            "♣8",
            "closer look|play the ♣3",
        ),
        (
            seen(
                0,
                0,
                (3, 3, 1, 4),
                "JS 8S TH 7H 2H 8C 6C",
                "JC 3C 5C KC AC TC 4C 7C JD 2D 3D QD 6D 3S 4D TD 2C 6S 9C 4H KS 4S 2S 5S QS 7S 9S",
            ),
            "8S",
            "give up the ♠8",
            "closer look|play the ♠J",
        ),
        (
            seen(
                0,
                2,
                (2, 3, 0, 3),
                "AS TS 9S 3S",
                "8H AH 7H KH KD 9D 8D AD 5C 6C 9C 8C TC 2C AC 4C 3C 7C QH JC 4H JH 3H 2H 9H TH 4S 5H QD 2D "
                "4D 3D 7D 5D JD 6D 2S",
            ),
            "9S",
            "♠3",
            "North",
        ),
        (
            seen(
                0,
                2,
                (1, 0, 6, 3),
                "9S 8S TH JC TC 8C",
                "AH 5H 9H JH AC 2C 3C 6C 4C KC 4H 7C 7H QD KH 2H 6D KD AD JD 8D 7D 2D 9D 3H 8H TD QC",
            ),
            "8C",
            "♥10",
            "out of hearts",
        ),
        (
            seen(0, 0, (1, 0, 2, 5), "6S 3S KH 9H 6H 4H KD AC 5C 4C", "5H 2H 7H 8H 3H KC AH JH 3C 6C 7C 2C"),
            "4C",
            "♣4",
            "extra trick",
        ),
        (seen(0, 0, (None, 3, 0, 3), "AS 7S AH KH 7H 4H AD JD 7D 5D 4D QC 7C", ""), "4", "3 counts", "Cover|survives"),
        (
            seen(
                0,
                0,
                (1, 3, 3, 1),
                "QS TS AH JH",
                "AD 2D TD 7D 4D 3D QD 9D KD JD 5D 4S KH 3H 2H 7S 6C QC 5C 7C 2C JC TC 3C 5H TH 8S 4H AC 4C "
                "6H 8C 9C KC 2S 3S",
            ),
            "TS",
            "♥A",
            "Played now",
        ),
        (
            seen(0, 2, (2, 3, 0, 3), "AS TS 9S 3S AH TH 3H KD 6D 3D 7C 6C 4C", "8H"),
            "AH",
            "The ♥A gives North more room to duck now",
            "risk",
        ),
        (
            seen(0, 2, (4, 2, 3, 1), "KS QS 9S AH 4H QD JD 9D 5D AC JC 7C 6C", "2C"),
            "AC",
            "The ♣6 saves the ♣A for later",
            "duck",
        ),
        (
            seen(
                0,
                2,
                (1, 0, 6, 3),
                "9S 8S TH 8H 8D JC TC 8C",
                "AH 5H 9H JH AC 2C 3C 6C 4C KC 4H 7C 7H QD KH 2H 6D KD AD JD",
            ),
            "8D",
            "West is out of hearts",
            "out of diamonds",
        ),
        (
            seen(0, 0, (4, 2, 3, 1), "AS 6S 5S 4S 6H 8D 7D KC 5C", "AH 4H 7H 2H 3C 2C 9C QC KD 2D 5D 3D AD TD 9D 4D"),
            "6H",
            "the ♥6 is the last of the hearts",
            "last of the clubs",
        ),
        (
            seen(
                0,
                0,
                (2, 4, 1, 5),
                "JS 2S 9H 7H 4H JD TD 8D 3D",
                "QH 3H 6H 2H AD QD 4D 2D JC 2C AC 5C 9C QC KC 3C 6D 6S 5D",
            ),
            "TD",
            "North is ahead with the ♠6",
            "beats both",
        ),
        (
            seen(
                0,
                1,
                (1, 3, 0, 5),
                "5S 2S 9H TD 8D 5C 2C",
                "4H TH 5H JH 4C 3C 6C TC AD 3D QD 7D KC QC 9C 7C JC 3S AC 6H KH 8C AH 7H 8S",
            ),
            "2S",
            "the ♠5 is the better cover",
            "later trick",
        ),
        (
            seen(
                0,
                2,
                (4, 3, 0, 4),
                "QS 7S 5S TD 8C 7C 2C",
                "4C JC KC TC 8D 7D KD AD QD 2S 5D 6D 3C 9C 9D QC 4S 3S 9S 6S AH 6H 3H 4H KH 7H",
            ),
            "5S",
            "already the best of its suit",
            "contract",
        ),
        (
            seen(
                0,
                2,
                (4, 2, 2, 3),
                "QS 7S TH 8H 4H 2H",
                "5D 8D QD 4D AD 6D 7D 2S 5C 3C QC 2C AS 6S 3S 5S AC 4C TC 7C 9S KS TS JS 9C 4S JC 6C",
            ),
            "QS",
            "little to choose",
            "use up trumps",
        ),
        (
            seen(
                0,
                2,
                (4, 2, 2, 3),
                "QS 7S TH 8H 4H 2H",
                "5D 8D QD 4D AD 6D 7D 2S 5C 3C QC 2C AS 6S 3S 5S AC 4C TC 7C 9S KS TS JS 9C 4S JC 6C",
            ),
            "7S",
            "♠7",
            "use up trumps|another seat",
        ),
        (
            seen(0, 0, (4, 1, 2, 2), "AS KS QS 5S KH 9H 7H 6H 5H JD 6D", "TH AH 2H 3H AC 2C 5C 3C 4C KC"),
            "5S",
            "little to choose",
            "hearts together",
        ),
        (
            seen(
                0,
                3,
                (0, 3, 2, 4),
                "JS 3S 8H 8D 5D 4D",
                "2D 7D TD AD 6H 2H KH 5H 4H 2S TH AH KD QS QD 9D 2C 5C KC 3C 8S KS AS 9S 4C 9H TC 8C AC 9C 6C",
            ),
            "8H",
            "Neither card can save the Nil",
            "Keep the Nil",
        ),
        (
            seen(
                0,
                0,
                (0, 4, 2, 3),
                "TD 8D 7D AC KC 8C 5C 4C",
                "5H AH 9H KH QH TH 8H 6H JH 2H 4H KS 6D JD QD 3D 6C 2C JC QC 3H 3C",
            ),
            "8D",
            "♦8",
            "dangerous",
        ),
        (
            seen(0, 1, (5, 3, 1, 2), "AS TS 8S AD JD 6D 3D AC TC 6C 2C", "5H 4H 3H 6H 8D 4D QD 5D 9H"),
            "8S",
            "little to choose",
            "use the ♠10",
        ),
        (
            seen(0, 2, (8, 0, 0, 2), "AS KS 9S 8S 7S 6S 2S AH 3H TD 7D", "AC 9C 5C QC JH KH QH TH"),
            "AH",
            "little to choose",
            "♥3",
        ),
        (
            seen(0, 2, (8, 0, 0, 2), "AS KS 9S 8S 7S 6S 2S AH 3H TD 7D", "AC 9C 5C QC JH KH QH TH"),
            "3H",
            "falls in hearts",
            "keep the ♦10",
        ),
        (
            seen(0, 0, (4, 2, 3, 1), "JS 9S 7S 5S AH QH JH TH 5H TD", "2C KC 4C 2D AC 5C 3D 3C 4D 7D AD 8D"),
            "AH",
            "lead the ♥Q",
            "low",
        ),
        (
            seen(
                0,
                0,
                (0, 3, 5, 1),
                "AH 8H QD TD 9D 8D 6D 4D",
                "9C AC JC 8C TH JH 5H QH 2H 4S 9H 3H AS 8S 3S 2S QS KH 6H KS 7D 3D KD",
            ),
            "4D",
            "to get under the ♦5",
            "♦J",
        ),
        (
            seen(
                0,
                0,
                (0, 4, 2, 3),
                "TD 7D AC KC 8C 5C 4C",
                "5H AH 9H KH QH TH 8H 6H JH 2H 4H KS 6D JD QD 3D 6C 2C JC QC 3H 3C 8D 7S 7C 9C 2S",
            ),
            "8C",
            "little to choose",
            "get under",
        ),
        (
            seen(
                0,
                1,
                (2, 4, 3, 1),
                "AS TS 8D JC",
                "KH 2H 5H AH AC 9C 3C 5C TH JH 4H 9H QH 7H 3D 6H QC 4C 7C KC 2D TD QD 5D 9D "
                "6D AD JD 4D 2S KD 7D KS 3S 6S 5S 9S 4S",
            ),
            "AS",
            "sure to make the contract",
            "needs",
        ),
        (
            seen(
                0,
                2,
                (2, 3, 0, 6),
                "9S 6S TH 9H TC 9C 8C 3C",
                "7C AC 5C QC JC KC 4C JD 4D 3D AD 8D 3H QH AH 8H 7D 6D 5D 9D",
            ),
            "8C",
            "lead the ♥9",
            "stays",
        ),
        (
            seen(
                0,
                1,
                (2, 4, 2, 1),
                "AS KH QC 9C 8C 7C",
                "QD KD 6D 4D AD TD 5D 3D 2D 5S 8D 7D AC TC 6C 2C 8H QH 3H 2H AH 4H 6H JH 3S 4S 6S 8S",
            ),
            "KH",
            "♥K",
            "trump them",
        ),
        (
            seen(
                0,
                1,
                (0, 5, 2, 4),
                "KH 7H TD 8D 5D 6C 5C",
                "QH 3H 8H AH 5H 9H 6H 2H 3C 8C 7C QC 6D QD AD 3D 9C 4C AC 2S KD JD 2D 7D 4D JC",
            ),
            "5D",
            "the ♦5 is easier for a later player to beat",
            "little to choose",
        ),
    ],
)
def test_so_does_a_review(view, played, true, false):
    said = taught(Decision(view, judge(view), parse_move(played))).reason.sentence()
    assert true in said
    assert not re.search(false, said)
