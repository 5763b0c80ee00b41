import re
from dataclasses import replace
from datetime import timedelta
from unittest.mock import Mock

import pytest
from redis import RedisError

from daily.app import create_app
from daily.features.days import mode as daily_game
from daily.features.leagues.service import leagues
from daily.features.standings.service import standings
from daily.features.standings.store import totals
from daily.jobs import Lane
from daily.storage import queue
from tests.playing import TODAY, close, everything, finish
from tests.visitor import Visitor
from tests.working import do_jobs

BOT_VERSION = 1
BOARD = "/deal/2026-12-25/leaderboard"


def recovery_link(visitor):
    visitor.submit(visitor.page("/me/recovery").form("/me/recovery"))
    return re.search(r"/recover/\w+", visitor.get("/me/recovery").text)[0]


def test_history_is_intact_on_day_nine_with_nothing_kept_but_the_cookie(site, clock, visitor, new_visitor):
    finish(site, visitor.id)
    clock.advance(days=8)
    back = new_visitor()
    back.client.set_cookie("player", visitor.client.get_cookie("player").value)
    assert "Longest streak 1 Ranked games 1" in back.page("/me").text


def test_a_second_device_is_asked_first_and_no_game_is_doubled_or_replaced(site, visitor, new_visitor):
    phone = new_visitor()
    finish(site, visitor.id)
    finish(site, phone_s_own := phone.id, bid=5)
    board = visitor.json(BOARD)
    question = phone.page(recovery_link(visitor))
    assert "Join these two records?" in question.text
    assert phone.id == phone_s_own
    phone.submit(question.forms[0])
    assert phone.id == visitor.id
    assert phone.json("/")["result"]["score"] == -77
    assert phone.json(BOARD) == visitor.json(BOARD) == board


def test_a_replaced_recovery_link_stops_working_even_from_a_page_already_open(visitor, new_visitor):
    phone = new_visitor()
    question = phone.page(old := recovery_link(visitor))
    new = recovery_link(visitor)
    assert phone.get(old).status_code == phone.submit(question.forms[0]).status_code == 404
    phone.post(new)
    assert phone.id == visitor.id


def test_a_recovery_link_outlives_the_secret_key(site, visitor):
    link = recovery_link(visitor)
    later = Visitor(create_app(replace(site, secret_key="another")))
    later.post(link)
    assert later.id == visitor.id


def test_the_recovery_token_goes_nowhere_but_its_own_form(visitor, new_visitor):
    link = recovery_link(visitor)
    assert new_visitor().get(link).text.count(link) == 1


def test_looking_around_stores_nothing(site, visitor):
    before = everything(site.redis)
    for path in ("/me", "/me/recovery", "/me/delete", "/me/data", "/friends", BOARD, f"{BOARD}/week"):
        assert visitor.get(path).status_code == 200
    assert everything(site.redis) == before


def test_the_download_has_games_and_leagues_but_no_secret_and_no_unseen_card(site, visitor):
    visitor.rename("Işık")
    finish(site, visitor.id, TODAY - timedelta(2))
    view = visitor.play(turns=3)
    code = leagues.invitation_code(leagues.create(site, visitor.id, "Friends"))
    token = recovery_link(visitor).rpartition("/")[2]
    response = visitor.get("/me/data")
    data = response.json
    assert "attachment" in response.headers["Content-Disposition"]
    assert (data["format"], data["name"], data["leagues"][0]["name"]) == (1, "Işık", "Friends")
    assert [(game["kind"], len(game["plays"]) == 52) for game in data["games"]] == [
        ("practice", True),
        ("ranked", False),
    ]
    assert (data["games"][1]["plays"], data["games"][1]["score"]) == (view["plays"], None)
    assert not any(secret in response.text for secret in (token, code, visitor.id, "hands"))


def test_deleting_leaves_no_trace_and_rescores_only_the_open_day(site, clock, visitor, new_visitor):
    gone, other, tomorrow = visitor.id, new_visitor(), TODAY + timedelta(1)
    visitor.rename("Vanishing")
    leagues.join(site, other.id, leagues.invitation_code(leagues.create(site, gone, "Friends")))
    for on in (TODAY - timedelta(2), TODAY, tomorrow):
        finish(site, gone, on, bid=5)
        finish(site, other.id, on, bid=13)
    daily_game.try_again(site, gone, TODAY)
    close(site, clock, TODAY)
    recovery_link(visitor)
    visitor.submit(visitor.page("/me/delete").form("/me/delete"))
    assert visitor.id != gone
    assert not re.search(f"{gone}|Vanishing|recovery", everything(site.redis))
    closed, week = other.json(BOARD), other.json(f"{BOARD}/week")
    assert (closed["players"], [entry["rank"] for entry in closed["entries"]]) == (2, [1, 2])
    assert [entry["score"] for entry in week["entries"]] == [0]
    assert (standings.field_of(site, tomorrow).players, other.json("/")["result"]["rank"]) == (1, 1)


def test_a_deletion_that_is_cut_short_says_so_and_is_completed(site, clock, visitor, monkeypatch):
    finish(site, gone := visitor.id)
    close(site, clock, TODAY)
    with monkeypatch.context() as failing:
        failing.setattr(totals, "correct", Mock(side_effect=RedisError))
        failing.setattr(queue, "RETRY_SECONDS", 0)
        answer = visitor.post("/me/delete")
    assert (answer.status_code, "is being deleted" in answer.text, "is lost" in answer.text) == (202, True, False)
    queue.tend(site, Lane.RECORDS.label, [])
    do_jobs(site, Lane.RECORDS)
    assert gone not in everything(site.redis)


def test_a_second_device_of_a_deleted_player_is_a_new_player(site, visitor, new_visitor):
    gone, phone = visitor.id, new_visitor()
    phone.post(recovery_link(visitor))
    left_open = phone.page().form("bid")
    asked = visitor.page("/me/delete").form("/me/delete")
    cookie = visitor.client.get_cookie("player").value
    for _tap in range(2):
        visitor.client.set_cookie("player", cookie)
        assert visitor.submit(asked).status_code == 303
    assert phone.submit(left_open, bid="3").status_code == 403
    assert phone.play()["result"]["rank"] == 1
    assert phone.id != gone
    assert gone not in everything(site.redis)


def test_a_stale_page_shows_the_recovery_link_that_was_saved_instead_of_killing_it(visitor):
    make = visitor.page("/me/recovery").form("/me/recovery")
    saved = recovery_link(visitor)
    assert saved in visitor.page(visitor.submit(make).location).text
    replace_it = visitor.page("/me/recovery").form("/me/recovery")
    newer = recovery_link(visitor)
    assert newer in visitor.page(visitor.submit(replace_it).location).text
    assert newer != saved


def test_saving_the_recovery_link_never_says_to_send_it_to_a_friend(visitor):
    recovery_link(visitor)
    html = visitor.get("/me/recovery").text
    assert ("to a friend" in html, "somewhere private" in html) == (False, True)


@pytest.mark.parametrize("pasted", ["https://x.example{}", " my link: x.example{}).\n", "{}\u200e", "{token}"])
def test_an_app_with_no_address_bar_takes_a_pasted_recovery_link(visitor, new_visitor, pasted):
    link, app = recovery_link(visitor), new_visitor()
    form = app.page("/recover").form("link")
    assert app.submit(form, link=pasted.format(link, token=link.rpartition("/")[2])).location == link
    refused = app.submit(form, link="https://x.example/s/25/abc")
    assert (refused.status_code, "not a recovery link" in refused.text) == (400, True)
