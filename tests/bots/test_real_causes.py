"""Positions in which the nearest stock reason is not the real one."""

import pytest

from daily.bots.reasons.promises import PROMISES
from daily.bots.reasons.templates import TEMPLATES
from daily.coach import Decision, judge
from daily.coach.lesson import taught
from daily.spades import Card
from tests.bots.test_ideas import seen

# The dealer | the bids, from South | South's hand | the cards so far | the card played | what is said | what is not
CASES = """
3 | 0 3 3 3 | 2S AH 2D KC 9C 4C |
2C AC 3C 7C 5H QH 8H TH QC 5C 6C 5S 3H KH 6H 4H KS AS 9S 6S 5D TD 9D 3D 8D 4D 6D QD 8C |
9C | out of clubs and may trump this trick | if it holds

0 | 2 3 2 2 | KS 7S 3S 9D 7D 5D 3D AC KC JC TC 6C |
AH 2H 6H 8H 3H 4H KH |
3S | The contract needs | the set

1 | 0 4 4 3 | 6S JH 9H 4H QD 9D 8D |
9C 5C JC 2C 3C 6C TC QC AD 3D 2D 7D 6D 5D TD KD 4C AC 8C KC TH 2H AH 5H 4D 7H 4S |
8D | only North’s tricks count | little to choose

0 | 4 2 4 0 | KS KD JD KC 9C |
5C 4C 3C 7C 2C 2S JC TC 9S 6S TS 8S 6C 8C 3S QC 4S AS 5H JS 6H TH 4H 7H QH QS 9H 8H AD 2D 4D 8D |
KD | it draws trumps | cash

2 | 3 2 5 1 | QS TS 3S 6H 4H QC 8C 7C |
8D AD 4D 2D AH 8H 7H 3H 3D 6D KD 9D 5D 9S JD 7D 5H 2H JH 9H 2S 4S KS |
TS | give up the ♠3 | little to choose

1 | 3 2 0 5 | KS 7S 5S 4D 9C 5C |
3C TC KC 2C QD 6D 9D KD 3H 7H 2H 6H 8C JC 6C 7C QC JH AC 4C QH 3S 4S AH JD 5D AD 2D QS |
5S | little to choose | room to duck

2 | 3 1 3 3 | QS AC JC 4C 2C |
AD 8D 7D 3D KD 5D 9D 6D 2D TD QD 2S 6S 4S AS 3S 5H JH 6H 3H AH 9H TH 4H KH 8S 9S 7H JD 7S 3C 5C |
AC | cash the ♣A | unblock

3 | 1 4 3 0 | 5S 3S 2S QH JH AD 7C 4C |
2C KC JC 8C AC QC 6C 3C 9C TD 5C TC 3D QD 5D JD 7D 7H 6D 9D |
QH | lead the ♥Q | unblock

0 | 0 4 2 4 | QS KH JH 8H 4H 3H 2H 4D 3D 4C |
5D TD 2D 9D AD 9S 6D 9H 4S 8S AS 2C 7H 6H 5H |
4H | the ♥8 would take the trick | little to choose

1 | 2 5 2 1 | QS TS 8H KD 8D 2D 9C 8C |
AH 2H 3H 5H 4H 6H KH 9H AC 7C 2C 3C 7H TH 4S JH 6C KC 5C TC 9S |
TS | save the ♠Q | if it holds

2 | 1 0 2 7 | JS 3S 2S KH 5H 3H QD 9D 7D AC TC 4C |
AD 3D KD 2D QC |
AC | take the ♣Q with the ♣A | Nil

1 | 0 3 3 4 | 3S 5H 3H KD TD 8D 7D 5D KC |
QH AH JH TH 4H 8H KH 2H 6C 4C 7C 5C 3D 4D JD 2D 6D AD 9D |
5D | little to choose | shed

1 | 6 1 2 5 | AS AH QH QC 7C 5C 4C |
AD TD 2D 3D KD QD 4D 5D 8D 3H 5H 9D 2H 4H 4S TH QS KS 2S 3S AC TC 3C 2C |
4C | East is out of hearts | long clubs

3 | 0 3 1 6 | 3S QD TD 6D JC |
2C 8C 6C QC 6H 5H 8S 2H 9C TC AC KC KH 7H 5S 4H 8D 2D AD 7D 3H AH 9D 8H KD 4D 3D 4S 4C 7C 3C 9H |
JC | for North, who is out of clubs | East

2 | 5 1 4 0 | KS JS 9S 4S 2S KH JH 8H 7H KD 2D KC QC |
7D |
2D | Break East’s Nil | contract

3 | 0 6 2 1 | QS 7S 3S AH 9H 8H 4H 3H 2H 9D 6D 5D |
3D 2D KD 7D KH TH |
9H | shed the ♥9 | little to choose

1 | 0 0 4 5 | JS 2S TD 3D 2D 3C |
AH 7H 9H JH QD KD JD 7D QH 3H 4H KH 6H 8H 5H TC TH 2H AD 9D KC JC 5C AC 8C QC 7C 2C 8D |
3D | stay under the ♦8 | lead through

3 | 7 2 0 2 | QS 8S 6S 4S 3S 2S KH TH AD QD JD 8D KC |
|
AD | Cover North’s Nil | cash

0 | 4 2 1 6 | KS QS TH 4H 2D QC 8C |
TC AC 3S 3C 4S 2S 8S 3H KC 2C 5H 7C 2H 8H KH AH QH 6H 9H 5S 7D QD 3D 9D |
2D | drive out the ♠A | rather than

3 | 5 3 3 0 | KS JS 9S 8S 3S AD 5D |
2D KD 7D TD KH AH QH 4H 2H 6H 5H TH JH TS 9H 7H 7C 6C AC 2C 2S AS 7S 4S 5S QS 9D |
3S | North is ahead | beats

1 | 2 4 2 2 | TS 9S 8S 9D |
QC KC 4C 6C QD AD 4D 5D KD 6D 8D 7D 2D TD QS JD JC 2C 4H AC 6S KS 2S 3S 9C 3C 3D 7C 3H 9H KH 2H JH 8H 5H AH 6H |
8S | save the ♠8 | North is still
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.split("|")[-2].strip())
def test_a_review_gives_the_real_cause(case):
    dealer, bids, hand, plays, played, true, false = (" ".join(part.split()) for part in case.split("|"))
    view = seen(0, int(dealer), tuple(map(int, bids.split())), hand, plays)
    said = taught(Decision(view, judge(view), Card(played))).reason.sentence()
    assert true in said
    assert false not in said


def test_every_promise_is_that_of_a_sentence():
    assert set(" ".join(PROMISES.values()).split()) - set(TEMPLATES) == set()
