import random
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from daily.bots import Goal, Level, advise, explain
from daily.bots.reasons import reason_for
from daily.bots.reasons.choices import stand_ins
from daily.bots.reasons.comparing import Comparison, Scales
from daily.bots.reasons.rivals import Rival, obvious_others, sampled_rivals
from daily.bots.reasons.study import LARGE
from daily.bots.reasons.templates import TEMPLATES
from daily.spades import PRESETS, Card, Pass, Rules, Seat, SpadesError, View, cards
from tests.bots.claims import CLAIMS, FOLLOWS, GOALS, LEADS, Table
from tests.bots.test_positions import view as position
from tests.spades.games import deal_with, random_rules, random_states

# These quote what a search found, and are checked against it.
FOUND = {
    kind
    for kind in TEMPLATES
    if kind.startswith(("odds_", "really_", "alike", "as_", "idea_", "shown_", "seen_", "read_", "draw_"))
}


def check(view, move, other, reason):
    table, facts = Table(view, move), {"card": move, "other": other, **reason.facts}
    story = f"{reason.sentence()} ({move} rather than {other} in {view})"
    for kind in set(reason.clauses) - FOUND:
        assert CLAIMS[kind](table, SimpleNamespace(**facts)), f"{kind}: {story}"
        assert kind not in (LEADS if table.place else FOLLOWS), story
    if isinstance(move, Card):
        assert (facts["card"], facts["other"], facts.get("winning", table.winning)) == (move, other, table.winning)
        assert other is None or GOALS[reason.goal](table), story
        assert "kept" not in facts or facts["kept"] in set(view.hand) - {move}, story
        assert "suit" not in facts or table.place or facts["suit"] is move.suit, story
    assert view.rules.bag_limit or not re.search(r"\bbag", reason.template), story
    assert re.fullmatch(r"[A-Z][^{}]*\.", reason.sentence()), story
    return reason.clauses


def test_every_fact_stated_for_any_move_against_any_other_and_for_any_goal_is_true(self_play, wild_play):
    views, luck, said = (
        [view for _, steps in (*self_play[:60], *wild_play) for view, _ in steps],
        random.Random(0),
        set(),
    )
    for seed in range(90):
        views += [deal.view() for deal in random_states(seed, random_rules(random.Random(seed)))[:-1]]
    for seed, preset in enumerate(["solo", "three", "two", "koz-maca"] * 8):
        rules = replace(PRESETS[preset], minimum_bid=seed % 3 + 2) if seed > 20 else PRESETS[preset]
        views += [view for deal in random_states(seed, rules)[:-1] if not (view := deal.view()).draws_left]
    views += [
        replace(view, scores=(0, 490, 490), target=500) for view in views if len(view.bids) == 3 and view.bidding
    ] * 4
    nothing = cards("2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H 6H")
    views += [replace(VIEW, bids=(None, 3, 4, 4), plays=(), deals_left=1, hand=nothing)] * 100
    for view in views:
        for move in luck.sample(view.legal, min(len(view.legal), 4)):
            stand_in = stand_ins(view)
            others = [] if isinstance(move, Pass) else [one for one in view.legal if stand_in[one] != stand_in[move]]
            if not others:
                said.update(check(view, move, None, reason_for(view, move, None)))
                continue
            table, other = Table(view, move), luck.choice(others)
            goals = [
                goal for goal, possible in GOALS.items() if possible(table) or (goal is Goal.CONTRACT and view.bidding)
            ]
            goal = luck.choice(goals)
            found = Comparison(luck.choice([1, 9]), 1, goal, Goal.TRICKS if goal is Goal.MATCH else goal, (0, 0), 0)
            if not view.bidding or goal in (Goal.CONTRACT, Goal.MATCH) or (move and goal in (Goal.BAGS, Goal.COVER)):
                said.update(check(view, move, other, reason_for(view, move, Rival(other, found), quick=True)))
    assert set(CLAIMS) == set(TEMPLATES) - FOUND
    assert set(CLAIMS) - said == set()


def test_the_search_s_goals_are_possible_its_figures_are_quoted_and_few_reasons_are_generic(self_play):
    kinds = []
    for view, move in (step for _, steps in self_play[:2] for step in steps):
        if rival := next(sampled_rivals(view, move, 2), None):
            reason, (other, comparison) = explain(view, move, rival.move), rival
            kinds += [reason.kind]
            assert other in obvious_others(view, move)
            check(view, move, other, reason)
            if "other_odds" in reason.facts and comparison.gain < LARGE:
                assert (reason.facts["odds"], reason.facts["other_odds"]) == comparison.odds
                assert comparison.clear or "odds_close_tricks" in reason.clauses
            assert (
                reason.kind != "alike"
                or comparison.gain >= LARGE
                or (
                    all(
                        kind.startswith(("seen_nil_safe", "seen_nil_lost", "seen_nil_gone", "alike_"))
                        for kind in reason.clauses[1:]
                    )
                    and (comparison.gain < 2 or not comparison.clear)
                )
            )
    assert kinds.count("prefer") <= len(kinds) / 20 > 2


def test_the_goal_of_a_priced_mistake_agrees_with_a_much_larger_sample(wild_play):
    agreed = []
    for view, move in (step for _, steps in wild_play[:12] for step in steps[20:]):
        best, stand_in = advise(Level.DAILY, view).move, stand_ins(view)
        if stand_in[best] != stand_in[move]:
            (usual,) = Scales(view, best, 2).against([move]).values()
            if usual.clear and usual.gain >= 2:
                agreed.append(usual.goal is Scales(view, best, 2, (4096,), skip=2000).against([move])[move].goal)
    assert sum(agreed) >= 0.85 * len(agreed) > 10


DUCKING = "7C 4C 9C JC 8H 2H KH 7H JH TH 3H 4H 5C 6C 2C 8C 9H 6H"


@pytest.mark.parametrize(
    ("view", "move", "goal", "words"),
    [
        (
            position(
                0,
                (4, 0, 3, 3),
                "TC 2S 9S AS",
                "4H 9H JH QH 2C 5C 7C JC AC 8C 9C 3C QC KC 6C QS 4D QD 7D 8D TS 4S 7S KS 3H KH 5S TH 6D 3D AD 2D "
                "5D KD JD 6H 5H",
            ),
            "AS",
            Goal.BREAK,
            "unblock the ♠A",
        ),
        (
            position(1, (3, 3, 1, 2), "6D TD KD 8S TS KS", f"{DUCKING} 3C QH AH 5H JD 7S AD 7D 2D 9D", bags=(7, 0)),
            "KS",
            Goal.BAGS,
            "With 7 bags",
        ),
        (
            position(1, (3, 3, 1, 2), "6D TD KD AD 8S TS KS", f"{DUCKING} 3C QH AH 5H JD 7S", bags=(7, 0)),
            "TD",
            Goal.BAGS,
            "little to choose between the ♦10 and the ♦K",
        ),
        (
            position(
                2,
                (4, 3, 0, 3),
                "3D 4D 8D 7S",
                "2C JC QC 9C 2D 6D JD KD 8H 2H 7H TH 4H 5S KH JH 8C TC 7C 9D 5H 3H QH 3C 8S KS 3S QS 6C 4C 5C 6S "
                "9S AS TS 2S",
            ),
            "7S",
            Goal.COVER,
            "Cover North’s Nil",
        ),
        (
            position(
                1,
                (7, 1, 2, 2),
                "TD 2S 5S 8S TS JS KS",
                "6D 2D AD 4D AH 2H 3H 8H KH 7H 4H 3S KD 8D 9D 6S AC 6C JC 2C KC 7C QC 5C 3C 3D",
            ),
            "2S",
            None,
            "trump with the ♠2",
        ),
        (
            position(0, (5, 3, 2, 1), "7C TC 4D QD AD 3H 7H QH KH 4S 5S KS", "4H 8H 2S 2H 2D", bags=(7, 0)),
            "4D",
            Goal.CONTRACT,
            "play low with the ♦4",
        ),
        (
            position(3, (None,) * 4, "6C TC JC QC 9D JD KD 7H JH QH KH AH AS"),
            3,
            Goal.CONTRACT,
            "3 counts the ♠A, ♥A and",
        ),
    ],
)
def test_a_reason_gives_the_plan_and_not_only_the_card(view, move, goal, words):
    reason = explain(replace(view, target=None), Card(move) if isinstance(move, str) else move)
    assert goal in (reason.goal, None)
    assert words in reason.sentence()


def test_a_bid_counts_the_highest_trumps_first():
    reason = explain(position(3, (None,) * 4, "3C 5C 9C TC AC 8D QD AD 2S 3S 6S TS AS"), 5)
    assert reason.counted == cards("AS TS 6S AD AC")


def test_reasons_suit_a_hint_and_a_replay_alike():
    assert [kind for kind, words in TEMPLATES.items() if re.search(r"\b(I|my|we|our|you|your)\b", words, re.I)] == []


VIEW = View(
    seat=Seat.SOUTH,
    dealer=Seat.SOUTH,
    bids=(4, 3, 0, 4),
    hand=cards("2C JC AC 2D 4D 5D QD 3H 7H KH 4S 8S AS"),
    plays=cards("4C TC 6C"),
)


def test_a_reason_reads_as_a_sentence():
    assert advise(Level.MEDIUM, VIEW).reason.sentence() == (
        "Cover North’s Nil: overtake the ♣10 with the ♣J; the ♣2 would leave North winning."
    )


def test_jokers_and_promoted_deuces_go_by_their_own_names():
    deal = deal_with(rules=Rules(deck="jokers_deuces", nil_pass=1), south="BJ 2D").after(0, 3, 3, 3)
    said = [explain(deal.view(), Pass(cards(code))).sentence() for code in ("BJ", "2D")]
    assert said == [
        f"Keep the Nil: pass the {name} to North, before it can win a trick." for name in ("Big Joker", "♦2")
    ]


def test_a_move_that_cannot_be_made_has_no_reason():
    with pytest.raises(SpadesError, match="AS is not a move"):
        explain(VIEW, Card("AS"))
