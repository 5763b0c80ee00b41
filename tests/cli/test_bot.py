import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from daily.bots import DAILY_VERSION, Level, choose
from daily.bots.arena.contest import seeded_hands
from daily.cli import main
from daily.spades import NIL, Deal, Rules, move_to_json, view_to_json

DEAL = Deal.start(seeded_hands(3), dealer=3, target=500)
OPENING = json.dumps(view_to_json(DEAL.view())).encode()


def answers(level, *lines, version=DAILY_VERSION):
    result = CliRunner().invoke(main, ["bot", level, "--bot-version", str(version)], input=b"\n".join(lines))
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("level", Level)
def test_a_bid_and_a_card_come_with_a_reason(level):
    bid, card = answers(level.value, OPENING, json.dumps(view_to_json(DEAL.after(3, 3, 3, 3).view())).encode())
    assert (set(bid), set(card)) == ({"bid", "why", "goal"}, {"card", "why", "goal"})
    assert bid["why"].endswith(".")


def test_a_pass_is_answered_with_cards_but_not_by_version_1(whimsical):
    view = Deal.start(DEAL.hands, dealer=3, rules=Rules(nil_pass=2)).after(NIL, 3, 4, 3).view()
    line = json.dumps(view_to_json(view)).encode()
    (answer,) = answers("hard", line, version=whimsical)
    assert (len(set(answer["pass"]) & set(map(str, view.hand))), answer["goal"]) == (2, "nil")
    assert answers("hard", line, version=1) == [{"error": "bot version 1 cannot play by these house rules: nil_pass"}]


def test_a_version_that_this_release_lacks_is_refused_at_once():
    result = CliRunner().invoke(main, ["bot", "hard", "--bot-version", "99"])
    assert (result.exit_code, "try a newer release" in result.stderr) == (2, True)


def test_blind_nil_on_offer_is_answered_without_a_hand():
    view = Deal.start(DEAL.hands, dealer=3, scores=(0, 100), target=500, blind_nil=True).view()
    assert answers("hard", json.dumps(view_to_json(view)).encode())[0]["bid"] == "look"


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b"\xff\xfe\x00",
        b"[" * 60_000,
        b"9" * 60_000,
        b" " * 200_000,
        OPENING.replace(b'"seat": 0', b'"seat": 1'),
    ],
    ids=["empty", "cut short", "a list", "no fields", "not text", "deep", "huge number", "too long", "out of turn"],
)
def test_a_bad_line_gets_one_error_and_the_next_is_answered(line):
    refusal, answer = answers("medium", line, OPENING)
    assert list(refusal) == ["error"]
    assert "bid" in answer


def test_another_process_makes_the_same_moves():
    deal, lines, moves = DEAL, [], []
    while not deal.over:
        lines.append(json.dumps(view_to_json(deal.view())))
        moves.append(choose(Level.HARD, deal.view()))
        deal = deal.after(moves[-1])
    # In reverse, since no state may be kept between lines.
    output = subprocess.run(
        [sys.executable, "-m", "daily", "bot", "hard"],
        input="\n".join(reversed(lines)),
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    replies = [json.loads(line) for line in reversed(output.splitlines())]
    assert [reply.get("card", reply.get("bid")) for reply in replies] == [move_to_json(move) for move in moves]
