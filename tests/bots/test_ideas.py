import random
from dataclasses import replace

import numpy as np
import pytest

from daily.bots import Idea, explain
from daily.bots.reasons import reason_for_answer
from daily.bots.reasons.packing import packed, unpacked
from daily.bots.reasons.study import Study, likely_layouts
from daily.bots.registry import bot_version, tracer
from daily.coach import Decision, Mark, Review, judge
from daily.coach.judgement import judge_one
from daily.coach.lesson import taught
from daily.spades import Card, Rules, Seat, Suit, View, cards, parse_move, sorted_hand
from tests.spades.games import random_states


def seen(seat, dealer, bids, hand, plays):
    return View(seat=Seat(seat), dealer=Seat(dealer), bids=bids, hand=sorted_hand(cards(hand)), plays=cards(plays))


SHOWING = {
    Idea.DRAWING_TRUMPS: (
        seen(
            1,
            0,
            (1, 4, 3, 2),
            "7C 8C QH JS QS",
            "5C 2C AC KC 4H AH 8H 9H 2D 3S 5D 3D 6S 8S KS 2S 4S 4D TS AS KH 5H 2H JH QC 4C 7D 6C 6D 8D JD 7S",
        ),
        "QS",
        "draw trumps with the ♠Q",
    ),
    Idea.SHORTENING: (
        seen(
            0,
            2,
            (3, 1, 3, 6),
            "7C QC 7S KS QH",
            "3D 2D KD AD AC 2S 2C 5C AS 3S 6S 9S 4D 5D 9D JD QD 6D 7D QS 6C 8C 5S 4C 8D 4S 2H 6H AH 4H 8H 3H",
        ),
        "7C",
        "East is likely to trump it",
    ),
    Idea.LONG_SUIT: (
        seen(2, 3, (4, 2, 3, 2), "3D 4D TD JD 6H 9H KH 9S AS", "AC 4C 7C 2C 8C KC 6S 3C 2S 3S KS 4S 9C TC 7S 5C"),
        "JD",
        "set up the long diamonds",
    ),
    Idea.VOID: (
        seen(
            2,
            1,
            (3, 0, 2, 6),
            "5C 9C TC 8D 9S TS QS",
            "5H 9H AH KH 2D 4D QD 7D 7H QH 2H JH AD 5D 6D 3D KC 7C JC AC 2C QC 8C 6C 6H TH 8H",
        ),
        "8D",
        "make a void in diamonds",
    ),
    Idea.FINESSE: (
        seen(
            3,
            2,
            (1, 2, 3, 3),
            "8S AS",
            "AD 2D 5D 3D 4D 8D JD 6D JC AC 3C QC 9C 5C KC 5S JS 6S 2S TS TH 3H KH 4H 6C 8C 7D 7C 5H QH 6H 8H AH "
            "9H JH 7H 9D TC TD QS 4S 2H 9S 3S 7S",
        ),
        "8S",
        "finesse the ♠8",
    ),
    Idea.UNBLOCKING: (
        seen(
            0,
            1,
            (3, 4, 3, 0),
            "3S 5S 7S KS KD QC",
            "TC 2C JC 4C 3C KC 8S 6C 4D 8D 3D QD AC 2S 5C 7C 9H 6H 2H JH KH AH 5H 8H 2D 9D 6D AD 7H TH 4H",
        ),
        "KD",
        "diamonds that could be left to East",
    ),
    Idea.THROW_IN: (
        seen(
            2,
            1,
            (3, 3, 3, 1),
            "9D QS AS",
            "AD TD 6D 2D 5D JD QD 4D AH 2H 4H 3H 6C 9C 2C 3C 7D 3D 5S KD AC 4C 5H 7C 5C KC 2S 8C JH KH 6H 7H 7S "
            "9S 4S 3S QH 8H 8D TS",
        ),
        "9D",
        "throw West in with the ♦9",
    ),
    Idea.EXIT_CARD: (
        seen(
            1,
            1,
            (2, 5, 0, 3),
            "2C 3D AD 3S 6S TS",
            "5D 4D 6D 9D 7C 6C AC 5C 3C QC JC 9C TC 8C 4C JS 4H TH AH KH 9S KC KS AS 4S 2S JD 5S 5H 8H",
        ),
        "3S",
        "keep the ♦3 as an exit card",
    ),
    Idea.DANGEROUS_CARD: (
        seen(
            3,
            0,
            (1, 4, 4, 0),
            "5C TC 2D 3D 8D 5S 8S 9S",
            "AH 6H KH 2H QH 7H 8H 5H JH 2S 4H 2C 5D 4D JD AD 9H KD 3H 7S 3C JC KC",
        ),
        "TC",
        "the dangerous ♣10",
    ),
    Idea.THROUGH_NIL: (
        seen(
            2,
            3,
            (2, 0, 6, 2),
            "JC 4S 5S KS AS",
            "3D 2D 7S 4D 6C AC 5C TC QC KC 8C 9C 3H 7H KH 2H 6H QH 5H 8H 4C JS 3C 2C 7D 6D QS 5D 8S 2S 9D 6S",
        ),
        "4S",
        "lead the ♠4 through West",
    ),
    Idea.COUNTING: (
        seen(
            2,
            2,
            (3, 2, 4, 1),
            "4S 7S 8S 9S QS",
            "6H 7H QH 2H AH 4H 3H TH 5H 8H 9H 6S AD 4D 2D 5D 2C 3C KC AC QC 7C 4C TC 7D QD KD 8D JC JS 6C 9C",
        ),
        "4S",
        "With a bid of 3 and 2 taken, South is likely to hold the ♠A",
    ),
}
RUFF_OR_THROW = seen(
    0,
    0,
    (5, 0, 3, 3),
    "9C AC 6S 7S TS",
    "3C JC 2D TC 6D TD AD JD 5C 4C QC 3S KD 9D 8D QD 7D 4S 5D KC 4H 2H JH 3H 5S QS AS 2S 8H 9H 5H KH 3D",
)
BEHIND_THE_QUEEN = seen(0, 0, (5, 2, 0, 3), "2C 9C JC KC 8D JD AD 3H KH 2S 4S QS KS", "6D 5D QD")
ALL_OVER = seen(
    0,
    0,
    (2, 4, 4, 0),
    "QD 3H 4H",
    "6D TC 5D 9D 2D 4D JC 3D KH 7S AH TH 3C 8C 9C KC AS 3S QC 5S 2S 9S JD 8S AC QH TD 2C JS JH TS QS "
    "4S KS 9H AD 4C 8H KD 2H 5C 7H",
)
OVERTRUMP = seen(
    0,
    2,
    (3, 2, 4, 1),
    "AH 2S 7S AS KH",
    "2C 6C 3S 3C 2D KD 5D 7D 9H 5S 6H 2H 4C TC TS 5C 4H 3H 6S TH QC KC JS AC 5H KS 7C JH AD TD QH 9D 3D 8S",
)


@pytest.mark.parametrize("idea", Idea)
def test_each_idea_is_named_where_it_makes_the_difference(idea):
    view, move, words = SHOWING[idea]
    reason = explain(view, parse_move(move))
    assert reason.idea is idea
    assert words in reason.sentence()
    assert unpacked(packed(reason), view.rules).sentence() == reason.sentence()


@pytest.mark.parametrize("idea", Idea)
def test_no_idea_is_named_for_the_worse_move(idea):
    view, move, _ = SHOWING[idea]
    better = parse_move(move)
    worse = min(judge(view).rivals.items(), key=lambda rival: -rival[1].gain)[0]
    assert explain(view, worse, better).idea is None


def test_a_trump_lead_is_not_called_drawing_trumps_by_a_hand_with_nothing_to_protect():
    view, move, _ = SHOWING[Idea.DRAWING_TRUMPS]
    assert explain(replace(view, hand=sorted_hand(cards("QS JS 3H 8C 7C"))), Card(move)).idea is None


def test_a_trick_that_is_left_is_compared_with_the_card_that_would_take_it():
    for played in cards("8D AD"):
        reason = Decision(BEHIND_THE_QUEEN, judge(BEHIND_THE_QUEEN), played).reason
        assert "play the ♦8 and keep the ♦A to cover later" in reason.sentence()
        assert reason.clauses[-2:] == ("odds_cover", "odds_close_tricks")


def test_a_card_that_does_not_shorten_the_trumps_is_told_apart_from_one_that_does():
    view, move, words = SHOWING[Idea.SHORTENING]
    assert words in explain(view, Card(move), Card("QH")).sentence()
    assert explain(view, Card(move), Card("QC")).clauses == ("alike",)


def test_the_higher_of_two_ducks_is_not_said_to_be_alike_while_a_nil_is_in_doubt():
    view = seen(0, 0, (0, 5, 1, 2), "8S 3S 2S KH 9H 3H JD 4D TC 9C 2C", "6D QD AD 3D 5H 4H TH 7H JH 3C 6H")
    assert "♥9 " in explain(view, Card("9H"), Card("3H")).sentence()
    assert explain(view, Card("9H"), Card("3H")).kind in ("shed_over", "idea_danger_safely")


def test_moves_that_come_to_the_same_are_said_to_with_no_plan():
    assert explain(ALL_OVER, Card("3H")).sentence() == (
        "There is little to choose between the ♥3 and the ♦Q. Either way, the Nil is almost sure to be made."
    )
    for card in cards("3H QD"):
        assert taught(Decision(ALL_OVER, judge(ALL_OVER), card)).reason.clauses == ("alike", "seen_nil_safe")


def test_a_reason_passes_over_a_card_that_nobody_would_throw_and_gives_the_next_lead():
    reason = explain(OVERTRUMP, Card("AS"))
    assert reason.facts["other"].suit is Suit.SPADES
    assert "Next, lead the ♠2; the ♠7, ♥A and ♥K should win later." in reason.sentence()


def test_layouts_on_which_a_lead_would_not_have_been_made_count_for_less():
    # With the ♦4 in West's hand, East's ♦3 would have broken their own Nil.
    def with_west(layouts):
        return tracer().play_outs(RUFF_OR_THROW, Card("9C"), layouts).holds(Seat.WEST, Card("4D")).mean()

    assert with_west(tracer().layouts(RUFF_OR_THROW, 512)) > 0.15 > 0.05 > with_west(likely_layouts(RUFF_OR_THROW))


def test_the_check_lowers_the_price_that_is_shown_and_leaves_accuracy_alone():
    first = Decision(RUFF_OR_THROW, judge(RUFF_OR_THROW), Card("6S"))
    checked = taught(first)
    assert first.mark is Mark.BLUNDER
    assert checked.mark is Mark.MISTAKE
    assert "room to duck" not in checked.reason.sentence()
    assert Review((checked,), 0).accuracy == Review((first,), 0).accuracy


def test_an_event_accounts_for_the_share_of_the_gain_that_goes_with_it():
    study = Study(ALL_OVER, Card("3H"), Card("QD"))
    study.gains, never = np.array([30.0, 30, 20, 0]), np.zeros(4, bool)
    assert study.more(np.array([1, 1, 0, 0], bool), never) == (0.75, 50, 0, 0.5)
    assert study.more(np.array([0, 0, 0, 1], bool), never).share == 0
    assert study.fewer(np.array([1, 1, 0, 0], bool), never).share == 0


@pytest.mark.parametrize("rules", [Rules(), Rules(deck="jokers_deuces", nil_pass=2)])
def test_traced_play_outs_are_the_ones_that_are_priced(rules):
    views = [deal.view() for deal in random_states(3, rules)[:-1]]
    for view in random.Random(0).sample([view for view in views if view.hand and not view.passing], 20):
        move = view.legal[-1]
        played = tracer().play_outs(view, move, tracer().layouts(view, 8))
        assert np.array_equal(played.endings, bot_version(2).sample_endings(view, [move], 8)[0])
        for seat in Seat:
            assert (view.taken[seat] + played.won_by(seat).sum(axis=1) == played.endings[:, 6 + seat]).all()
        assert not isinstance(move, Card) or played.played(move)[:, 0].all()


def test_a_nil_that_cannot_duck_still_has_a_choice():
    view = seen(0, 2, (0, 7, 2, 1), "3S 5S 2H 4H 7H 9H 2D 3D 6C 7C TC QC AC", "4C")
    assert "equal_cards" not in explain(view, Card("6C")).clauses


NO_TRUMPS_LEFT = "AC 2C 3C 4C 5C KC 6C 7C QC 8C 9C 2S AS 3S 4S 5S KS 6S 7S 8S QS 9S TS JS"
ACE_QUEEN = seen(0, 3, (3, 1, 3, 5), "AD QD 6D 4H 5H 6H 8C 9C 2S 5S 9S JS", "2C 3C AC 4C 3D 5D")
KING_SECOND = seen(0, 0, (3, 5, 1, 4), "KD 5D 2D 4H 5H 6H 8C 9C 2S 5S 9S JS", "2C 3C AC 4C 3D")
LONG_DIAMONDS = seen(0, 3, (8, 2, 1, 2), "AH AD KD 7D 5D 3D 2D", NO_TRUMPS_LEFT)
SINGLETON = seen(0, 0, (2, 3, 4, 3), "4D 2C 5C 7C 8C 9C JC 3S 5S 6S 8S", "AH 2H 3H 4H KH 5H 6H 7H 8H QH 9H")
BLOCKED = seen(0, 3, (6, 1, 5, 1), "KD 2D 4H 5H 6H", f"{NO_TRUMPS_LEFT} 3D 4D AD 5D 6D 2H 7D 3H")


def reviewed(view, played):
    return taught(Decision(view, judge(view), Card(played))).reason


@pytest.mark.parametrize(
    ("view", "played", "idea"),
    [
        (ACE_QUEEN, "QD", Idea.FINESSE),
        (ACE_QUEEN, "AD", Idea.FINESSE),
        (KING_SECOND, "2D", Idea.COUNTING),
        (SINGLETON, "2C", Idea.VOID),
        (BLOCKED, "2D", Idea.UNBLOCKING),
    ],
)
def test_a_textbook_position_gets_its_idea_whichever_card_was_played(view, played, idea):
    assert reviewed(view, played).idea is idea


def test_two_cards_that_are_alike_are_compared_with_a_third_that_is_worse():
    reason = reviewed(LONG_DIAMONDS, "2D")
    assert (reason.idea, reason.facts["other"]) == (Idea.LONG_SUIT, Card("AH"))
    assert reason.sentence().endswith("The ♦2 is about as good as the ♦5.")


def test_a_card_that_the_bot_overlooks_is_not_said_to_be_like_its_own():
    view = seen(0, 3, BLOCKED.bids, "KD 2D 4H 5H 6H", f"{NO_TRUMPS_LEFT} 3D 4D AD 5D 8D 2H 7D 3H QD TC")
    for played in ("KD", "2D"):
        reason = reviewed(view, played)
        assert (reason.idea, reason.facts["card"], reason.clauses[-1]) == (Idea.UNBLOCKING, Card("KD"), "as_better")


def test_a_puzzle_s_answer_is_never_said_to_be_like_the_wrong_move():
    view, move, _ = SHOWING[Idea.SHORTENING]
    assert not reason_for_answer(view, Card(move), Card("QC"), 2).alike


def test_a_move_that_is_priced_alone_has_its_reason():
    alone = judge_one(SINGLETON, Card("2C"))
    assert Decision(SINGLETON, alone, Card("2C")).reason.idea is Idea.VOID
