"""Play the rest, and taking back, in each mode that has them."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from daily.bots import Level
from daily.deals.match_options import Options
from daily.features.contests.service import contests
from daily.features.matches import jobs as match_jobs
from daily.features.matches.service import history, seating
from daily.features.matches.service.following import snapshot_of
from daily.features.matches.service.records import open_match
from daily.features.matches.views.match_page import match_page
from daily.features.puzzles.service import counting
from daily.features.puzzles.service.progress import progress_of
from daily.jobs import Lane
from daily.spades import BLIND, LOOK, Rules, Seat
from daily.spades.settled import is_settled
from daily.table import shortcuts
from daily.table.shortcuts import Shortcuts
from tests import matches
from tests.playing import TODAY, finish
from tests.puzzles import puzzle_of
from tests.spades.games import any_rules, random_states
from tests.visitor import Page
from tests.working import do_jobs

MOVED_ON, SCRIPT, JSON = "The game had moved on", {"X-Swap": "1"}, {"Accept": "application/json"}
ARCHIVE = "/deal/2026-12-23"


def form_for(visitor, path, shortcut):
    return next((form for form in visitor.page(path).forms if ("do", shortcut) in form.buttons), None)


def take_back(visitor, path):
    assert visitor.submit(form_for(visitor, path, "take-back"), do="take-back").status_code == 303


def replay(site, player):
    finish(site, player)
    return f"/deal/{TODAY}/practice"


def against_bots(site, player, **options):
    return matches.path(seating.make_match(site, player, Options(level=Level.EASY, **options), with_friends=False))


MODES = {
    "ranked": lambda site, player: f"/deal/{TODAY}",
    "replay": replay,
    "archive": lambda site, player: ARCHIVE,
    "challenge": lambda site, player: f"/challenges/{contests.make_challenge(site, player, 3).id}/1",
    "bots": against_bots,
    "friends": lambda site, player: matches.path(matches.friends(site, player, level=Level.EASY)),
}


@pytest.mark.parametrize("mode", ["ranked", "archive", "challenge", "bots", "friends"])
def test_the_rest_is_played_only_once_it_is_offered_and_only_once(site, visitor, monkeypatch, mode):
    monkeypatch.setattr(shortcuts, "is_settled", lambda view: len(view.hand) <= 11)
    path = MODES[mode](site, visitor.id)
    assert not visitor.play(path, turns=2)["may_play_rest"]
    early = visitor.page(path).form("card")
    assert (form_for(visitor, path, "rest"), visitor.submit(early, JSON, do="rest").status_code) == (None, 409)
    swapped = visitor.submit(early, SCRIPT, card=early.buttons[0][1])
    assert ("Play the rest" in swapped.text, visitor.json(path)["may_play_rest"]) == (True, True)
    assert MOVED_ON in visitor.submit(early, SCRIPT, do="rest").text
    form = form_for(visitor, path, "rest")
    for _ in range(2):
        assert MOVED_ON not in visitor.submit(form, SCRIPT, do="rest").text
        table = visitor.json(path)
        assert (len(table["plays"]), table["may_play_rest"], len(table.get("deals", [1]))) == (52, False, 1)
    assert mode != "ranked" or table["result"]["rank"] == 1


def test_thirteen_spades_are_played_in_one_tap_and_the_match_counts(site, visitor):
    path = matches.path(matches.with_the_rest_to_win(site, visitor.id, length=1))
    assert "Nothing you play can change the score" in visitor.page(path).text
    visitor.submit(form_for(visitor, path, "rest"), do="rest")
    assert (visitor.json(path)["over"], history.wins(site, visitor.id)["easy"].played) == (True, 1)
    assert visitor.json(f"{path}/deal/1")["decisions"][-2]["cost"] == 0


def test_the_rest_is_not_played_in_a_puzzle(visitor, monkeypatch):
    monkeypatch.setattr(shortcuts, "is_settled", lambda view: True)
    assert visitor.submit(visitor.page(f"/puzzles/{puzzle_of().id}").form("card"), JSON, do="rest").status_code == 409


def test_in_company_the_rest_is_one_s_own_cards_in_their_turns_and_nobody_is_told(site, visitor, new_visitor):
    friend, watcher, dealt = (
        new_visitor(),
        new_visitor(),
        {"cards": [matches.ALL_THE_SPADES], "first_dealer": Seat.EAST},
    )
    table = matches.friends(site, visitor.id, friend.id, level=Level.EASY, length=2, **dealt)
    table = matches.move(site, matches.move(site, table))
    form = form_for(visitor, path := matches.path(table), "rest")
    for _ in range(2):
        assert MOVED_ON not in visitor.submit(form, SCRIPT, do="rest").text
    assert "Your cards will play themselves. Waiting for" in visitor.page(path).text
    table = open_match(site, table.id)
    for other in (friend.id, watcher.id):
        with visitor.client.application.test_request_context():
            shown = [match_page(snapshot_of(site, one), other) for one in (table, replace(table, resting=frozenset()))]
        assert shown[0] == shown[1]
    for trick in range(13):
        assert (table.turn, len(table.match.deals[0].plays)) == (Seat.WEST, 4 * trick + 1)
        table = matches.move(site, table)
    assert {mover for seat, mover in table.movers(1) if seat is Seat.SOUTH} == {("person", visitor.id)}
    table = matches.until(site, table, lambda table: table.turn is Seat.SOUTH)
    assert table.match.deals[1].bids[Seat.SOUTH] is None


def test_in_company_the_pace_of_one_s_cards_hints_at_nothing_that_others_could_use():
    early = 0
    for deal in (deal for seed in range(20) for deal in random_states(seed)[-21:-1]):
        alone, among = (Shortcuts(rest=True, in_company=each).on_offer(deal, deal.turn).rest for each in (False, True))
        assert among == (alone and (len(deal.view().hand) == 2 or is_settled(deal.view())))
        early += alone and not among
    assert early


@pytest.mark.parametrize("mode", ["replay", "archive", "bots"])
def test_one_take_back_undoes_one_choice_and_no_old_form_works_after_it(site, visitor, mode):
    path = MODES[mode](site, visitor.id)
    start, bids = visitor.json(path), visitor.page(path).form("bid")
    assert (start["may_take_back"], visitor.submit(bids, JSON, do="take-back").status_code) == (False, 409)
    tables = [start, *(visitor.play(path, turns=1) for _ in range(4))]
    choices = [table for table in tables[:-1] if len(table["legal"]) > 1]
    assert ("will then" in visitor.page(path).text) == (mode != "replay")
    form = form_for(visitor, path, "take-back")
    for _ in range(2):
        assert MOVED_ON not in visitor.submit(form, SCRIPT, do="take-back").text
        assert visitor.json(path) == choices[-1]
    assert "will then" not in visitor.page(path).text
    for earlier in reversed(choices[:-1]):
        take_back(visitor, path)
        assert visitor.json(path) == earlier
    assert MOVED_ON in Page(visitor.submit(bids, SCRIPT, bid=5).text).text
    assert visitor.json(path) == start
    assert visitor.play(path, bid=4)["bids"][0] == 4


def test_a_draw_is_taken_back(site, visitor):
    rules = Rules(seating="two")
    path = against_bots(site, visitor.id, rules=rules)
    before = visitor.json(path)
    visitor.submit(visitor.page(path).form("draw"), draw="keep")
    take_back(visitor, path)
    assert visitor.json(path) == before


@pytest.mark.parametrize("mode", ["ranked", "challenge", "friends"])
def test_nothing_is_taken_back_where_others_are_compared(site, visitor, mode):
    path = MODES[mode](site, visitor.id)
    table = visitor.play(path, turns=2)
    assert visitor.submit(visitor.page(path).form("card"), JSON, do="take-back").status_code == 409
    assert (visitor.json(path), table["may_take_back"], form_for(visitor, path, "take-back")) == (table, False, None)


def test_a_take_back_leaves_the_whole_match_out_and_nothing_else(site, visitor):
    def games():
        do_jobs(site, Lane.LATER)
        return progress_of(site, visitor.id).games

    visitor.play(against_bots(site, visitor.id, length=2))
    assert games() == 1
    before = visitor.json("/me/data")["progress"]
    path = against_bots(site, visitor.id, length=3)
    for deal in (1, 2, 3):
        assert not visitor.json(path)["may_take_back"]
        visitor.play(path, turns=1)
        if deal == 2:
            assert (games(), "The whole match, finished deals too" in visitor.page(path).text) == (2, True)
            take_back(visitor, path)
            assert visitor.json("/me/data")["progress"] == before
        assert not visitor.play(path)["may_take_back"]
        if deal < 3:
            matches.press(visitor, path, "/next")
    visitor.play(ARCHIVE, turns=1)
    take_back(visitor, ARCHIVE)
    visitor.play(ARCHIVE)
    match_jobs.find_owed.work(site)
    do_jobs(site, Lane.LATER)
    assert "You took a move back" in visitor.page(path).text
    progress, exported = progress_of(site, visitor.id), visitor.json("/me/data")
    assert (progress.games, progress.behind, history.wins(site, visitor.id)["easy"].played) == (1, False, 0)
    assert sorted(game["take_backs"] for game in (*exported["games"], *exported["tables"]["tables"])) == [0, 1, 1]

    # A match that is left, or ends, keeps its deals for good.
    seating.leave(site, history.unfinished(site, visitor.id)[0].id, visitor.id)
    visitor.play(against_bots(site, visitor.id, length=1))
    assert (games(), counting.unsettled_matches(site, visitor.id)) == (2, [])


def test_a_take_back_goes_to_the_last_choice_but_never_hides_cards_again():
    rng, taken = random.Random(25), set()
    for seed in range(24):
        states, last_choice = random_states(seed, any_rules(rng)), {}
        for deal, following in pairwise(states):
            assert shortcuts.before_last_choice(deal, deal.turn) == last_choice.get(deal.turn)
            if len(deal.legal) > 1:
                taken.add(move if isinstance(move := following.moves[-1], str) else type(move).__name__)
                last_choice[deal.turn] = None if move in (BLIND, LOOK) else deal
    assert taken >= {BLIND, LOOK, "keep", "discard", "Card", "int"}
