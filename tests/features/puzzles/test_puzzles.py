import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from daily.features.puzzles.mode import open_first_try
from daily.features.puzzles.service import solving, stock
from daily.features.puzzles.store import catalogue as stock_store
from daily.features.puzzles.store import solvers
from daily.features.puzzles.store.catalogue import RATINGS, by_rating_key
from daily.features.puzzles.store.solvers import solver_key
from daily.refusals import Conflict
from daily.spades import move_to_json
from daily.table.game import take_turn
from daily.trainer.rating import Rating
from daily.trainer.themes import Theme
from tests.playing import everything
from tests.puzzles import attempt, puzzle_of, wrong_move


def address(puzzle):
    return f"/puzzles/{puzzle.id}"


def test_a_fresh_site_has_a_puzzle_at_once_and_looking_stores_nothing(site, visitor):
    before = everything(site.redis)
    path = visitor.get("/puzzles").location
    table = visitor.json(path)
    assert (table["rating"], table["result"], len(table["legal"]) > 1) == (1500, None, True)
    assert table["task"] in visitor.page(path).text
    assert not {"hands", "solution", "theme"} & table.keys()
    assert everything(site.redis) == before


@pytest.mark.parametrize("theme", Theme)
def test_a_wrong_move_is_shown_going_wrong_and_can_be_tried_again_unrated(visitor, new_visitor, theme):
    path = address(puzzle := puzzle_of(theme))
    visitor.move(wrong_move(puzzle), path)
    failed = visitor.json(path)
    assert failed["result"].items() >= {"solved": False, "theme": theme}.items()
    assert (failed["result"]["solution"], failed["legal"]) == (list(map(move_to_json, puzzle.solution)), [])
    assert all(words in visitor.page(path).text for words in ("Not quite", "Better:", "The four hands", "Try again"))
    again = visitor.move(puzzle.solution[0], f"{path}/again/start").location
    assert "Solved" in visitor.page(again).text
    assert visitor.json(path)["rating"] == failed["rating"] < 1500
    assert "Better" not in visitor.page(f"{path}?lang=tr").text


def test_a_first_attempt_is_a_game_between_the_player_and_the_puzzle(site):
    puzzle = puzzle_of(turns=3)
    before = stock.rating_of(site, puzzle)
    attempt(site, "ada", puzzle)
    assert solvers.load(site, "ada").rating == Rating(on=before.on).after([(before, 1)])
    assert stock.rating_of(site, puzzle) == before.after([(Rating(), 0)])


def test_a_second_tab_back_and_reloading_neither_repeat_nor_dodge_an_attempt(visitor):
    path = address(puzzle := puzzle_of(turns=2))
    stale = visitor.page(path).form("card")
    assert visitor.get(f"{path}/again/start").status_code == 403
    visitor.move(puzzle.solution[0], path)
    visitor.submit(stale, card=str(wrong_move(puzzle)))
    assert visitor.json(path)["result"] is None
    assert {visitor.get(f"/puzzles{query}").location for query in ("", "?theme=bags")} == {path}
    last = visitor.page(path).form("card")
    visitor.submit(last, card=str(puzzle.solution[1]))
    solved = visitor.json(path)
    for form in (last, stale):
        visitor.submit(form, card=form.buttons[0][1])
    assert (visitor.json(path), solved["result"]["solved"]) == (solved, True)
    assert len({visitor.get("/puzzles").location for _ in range(5)} - {path}) == 1


def test_answers_sent_at_once_are_one_attempt(site):
    puzzle = puzzle_of()
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda n: attempt(site, "ada", puzzle, solved=n % 2), range(6)))
    assert solvers.load(site, "ada").score.tried == 1


def test_the_next_puzzle_suits_the_player_and_the_theme(site):
    stock.keep_indexed(site)

    def level(rating):
        puzzle = stock.puzzle_named(site, solving.choose(site, "ada", Rating(rating), Theme.SETTING))
        assert puzzle.theme is Theme.SETTING
        return puzzle.rating

    assert level(1100) < 1300 < level(1900)


def test_a_strong_player_gets_hard_puzzles_though_some_themes_have_none(site):
    stock.keep_indexed(site)
    for _ in range(20):
        assert stock.puzzle_named(site, solving.choose(site, "ada", Rating(2100), None)).rating >= 1680


def test_someone_who_has_tried_all_of_a_theme_is_told_so(site, visitor):
    attempt(site, visitor.id, puzzle_of())
    *tried, last = (heading.id for heading in stock.starting_set().headings if heading.theme is Theme.BAGS)
    site.redis.hset(f"solver:{{{visitor.id}}}:tried", mapping=dict.fromkeys(tried, '[["AS"],true,1]'))
    assert visitor.get("/puzzles?theme=bags").location == f"/puzzles/{last}"
    attempt(site, visitor.id, stock.puzzle_named(site, last))
    assert "You have tried every puzzle" in visitor.page("/puzzles?theme=bags").text


def test_bad_input_is_refused_and_costs_no_attempt(visitor):
    path = address(puzzle := puzzle_of())
    not_held = puzzle.deal.held(1)[0]
    assert "not in your hand" in visitor.post(path, turn=0, card=str(not_held)).text
    assert visitor.post(path, turn=0, card="♠").status_code == 400
    assert visitor.json(path)["result"] is None
    assert [visitor.get(bad).status_code for bad in ("/puzzles/none", "/puzzles?theme=chess")] == [404, 400]


def test_the_limits_hold(site, monkeypatch):
    monkeypatch.setattr(solving, "MOST_UNDER_WAY", 1)
    first, second = puzzle_of(turns=2), puzzle_of(turns=2, skip=1)
    take_turn(open_first_try(site, "ada", first), 0, first.solution[0])
    with pytest.raises(Conflict):
        take_turn(open_first_try(site, "ada", second), 0, second.solution[0])
    assert [stock_store.add(site, each, limit=1) for each in (first, second)] == [True, False]


def test_next_puzzle_keeps_to_a_picked_theme_until_any_is_asked_for(site, visitor):
    def next_after(address):
        puzzle = stock.puzzle_named(site, (path := visitor.get(address).location).rpartition("/")[2])
        attempt(site, visitor.id, puzzle)
        return puzzle.theme, re.search(r'href="([^"]*)" autofocus>\s*Next puzzle', visitor.get(path).text)[1]

    for _ in range(3):
        assert next_after("/puzzles?theme=bags") == (Theme.BAGS, "/puzzles?theme=bags")
    assert next_after("/puzzles")[1] == "/puzzles"


@pytest.mark.parametrize("stored", ["[-3.1e9,350.0,8.2e4]", "[912000.5,350.0,41.0]", "[null,350.0,null]"])
def test_a_puzzle_whose_stored_rating_overflowed_begins_again(site, visitor, stored):
    path = address(puzzle := puzzle_of())
    site.redis.hset(RATINGS, puzzle.id, stored)
    site.redis.zadd(by_rating_key(puzzle.theme), {puzzle.id: 1e9})
    assert visitor.get(path).status_code == 200
    stock.keep_indexed(site)
    assert site.redis.zscore(by_rating_key(puzzle.theme), puzzle.id) == puzzle.rating
    site.redis.hset(RATINGS, puzzle.id, stored)
    visitor.move(puzzle.solution[0], path)
    assert visitor.json(path)["rating"] > 1500
    assert puzzle.rating - 200 < stock.rating_of(site, puzzle).value < puzzle.rating


def test_a_player_whose_stored_rating_overflowed_plays_on(site, visitor):
    path = address(puzzle := puzzle_of())
    site.redis.set(solver_key(visitor.id), '{"rating":[4.5e7,350.0,900.0]}')
    assert visitor.json(path)["rating"] == 3500
    visitor.move(wrong_move(puzzle), path)
    assert 2500 < visitor.json(path)["rating"] < 3500


def test_a_rating_moves_further_after_a_year_away(site, clock):
    for player in ("ada", "bob"):
        site.redis.set(solver_key(player), '{"rating":[1500.0,50.0,0.06]}')
        attempt(site, player, puzzle_of(skip=1))
    attempt(site, "ada", puzzle_of())
    clock.advance(days=365)
    assert solving.first_attempt(site, "bob", puzzle_of()).rating.provisional
    attempt(site, "bob", puzzle_of())
    ada, bob = (solving.first_attempt(site, player, puzzle_of()).gain for player in ("ada", "bob"))
    assert bob > 5 * ada > 0
