import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from daily.app import create_app
from daily.features.accounts import service as accounts
from daily.features.games import store as games
from daily.features.games.store import Kind, Record
from daily.features.leagues.service import leagues
from daily.features.play.service import daily_game
from daily.features.players.service.players import Player
from daily.features.standings.service import finishing, standings, statistics
from daily.features.standings.store import totals
from tests.playing import TODAY, close, everything, finish, post_scores, set_par
from tests.visitor import Page, Visitor

BOARD = "/deal/2026-12-25/leaderboard"
MONDAY, TUESDAY, WEDNESDAY = (date(2026, 12, day) for day in (21, 22, 23))


def recovery_link(visitor):
    visitor.submit(visitor.page("/me/recovery").form("/me/recovery"))
    return re.search(r"/recover/\w+", visitor.get("/me/recovery").text)[0]


@pytest.mark.parametrize(("days", "streak"), [((MONDAY, TUESDAY, WEDNESDAY), 3), ((MONDAY, WEDNESDAY), 1)])
def test_a_streak_is_a_run_of_consecutive_dates(site, clock, days, streak):
    for on in days:
        clock.set(f"{on} 18:00")
        finish(site, "ada", on, assisted=on == TUESDAY)
    found = statistics.streak_of(site, "ada")
    assert (found.current, found.longest) == (streak, streak)


def test_a_streak_lapses_only_when_the_next_date_closes(site, clock):
    post_scores(site, TODAY, ada=0)
    clock.set("2026-12-27 12:59")
    assert statistics.streak_of(site, "ada").current == 1
    clock.set("2026-12-27 13:00")
    assert (statistics.streak_of(site, "ada").current, statistics.streak_of(site, "ada").longest) == (0, 1)


def test_playing_tomorrow_first_does_not_break_a_streak(site):
    for back in (2, 1, -1):
        post_scores(site, TODAY - timedelta(back), ada=0)
    assert statistics.streak_of(site, "ada").current == 2
    post_scores(site, TODAY, ada=0)
    assert statistics.streak_of(site, "ada").current == 4


def test_consecutive_dates_from_rome_and_then_new_york_are_a_streak_of_two(clock, visitor):
    for zone, utc in (("Europe/Rome", "2026-12-24 23:30"), ("America/New_York", "2026-12-27 04:30")):
        clock.set(utc)
        visitor.post("/zone", zone=zone)
        visitor.play()
    assert "Current streak2" in visitor.page("/me").text


def test_history_is_intact_on_day_nine_with_nothing_kept_but_the_cookie(site, clock, visitor, new_visitor):
    finish(site, visitor.id)
    clock.advance(days=8)
    back = new_visitor()
    back.client.set_cookie("player", visitor.client.get_cookie("player").value)
    assert "Longest streak1 Ranked games1" in back.page("/me").text


def test_a_game_that_a_crash_left_pending_is_in_the_streak(site):
    moves = finish(site, "bo").moves
    games.save_first(site.redis, TODAY, "ada", None, Record(Kind.RANKED, moves))
    assert statistics.streak_of(site, "ada").current == 1


def test_statistics_count_ranked_games_only(site, clock):
    clock.set(f"{MONDAY} 18:00")
    nil = finish(site, "ada", MONDAY, bid=0)
    set_par(site, monday_par := finish(site, "par", MONDAY), MONDAY)
    clock.set(f"{TUESDAY} 18:00")
    finish(site, "ada", TUESDAY, bid=13)
    clock.set(f"{TODAY} 18:00")
    finish(site, "ada", WEDNESDAY)
    finish(site, "ada")
    set_par(site, finish(site, "par", bid=5))
    finish(site, "ada", TODAY + timedelta(1), assisted=True)
    figures = statistics.statistics_of(site, "ada", TODAY)
    assert (figures.games, figures.streak.current, figures.contracts) == (3, 2, statistics.Attempts(1, 2))
    assert figures.nils == statistics.Attempts(int(nil.taken[0] == 0), 1)
    assert figures.over_par == (nil.margin() - monday_par.margin() - 103) / 2
    assert [day.matchpoints for day in figures.recent[-5:]] == [0.5, None, None, 0, None]


@pytest.mark.parametrize(
    "name", ["Işık", "İpek", "José", "Jose\u0301", "李雷", "O'Brien", "<b>x</b>", "{0}", "👩‍👩‍👧" * 40]
)
def test_a_name_is_shown_as_typed_as_text(site, visitor, name):
    post_scores(site, TODAY, **{visitor.id: 1})
    visitor.rename(name)
    assert visitor.json(BOARD)["entries"][0]["name"] == name
    assert name in visitor.page(BOARD).text
    assert visitor.page("/me").form("name").fields["name"] == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("   ", "one visible character"),
        ("\u200b", "one visible character"),
        ("\u3164", "one visible character"),
        ("a\x00b", "control or text-direction"),
        ("a\u202eb", "control or text-direction"),
        pytest.param("x" * 10_000, "at most 40 characters", id="10,000 letters"),
        pytest.param("x" + "\u0301" * 30, "too many marks", id="30 accents"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason_and_the_old_one_stays(visitor, name, reason):
    visitor.rename("Ada")
    response = visitor.rename(name)
    assert (response.status_code, reason in response.text) == (400, True)
    assert visitor.page("/me").form("name").fields["name"] == "Ada"


def test_two_players_with_one_name_can_be_told_apart(site, visitor, new_visitor):
    for namesake in (visitor, other := new_visitor()):
        namesake.rename("Ada")
        post_scores(site, TODAY, **{namesake.id: 1})
    shown = set(re.findall(r"Ada #(\w+)", visitor.page(BOARD).text))
    assert shown == {Player(visitor.id).tag, Player(other.id).tag}
    assert len(shown) == 2


def test_a_second_device_is_asked_first_and_no_game_is_doubled_or_replaced(site, visitor, new_visitor):
    phone = new_visitor()
    finish(site, visitor.id)
    finish(site, phone_s_own := phone.id, bid=5)
    board = visitor.json(BOARD)
    question = phone.page(recovery_link(visitor))
    assert "This browser has already played 1 day" in question.text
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
    for path in ("/me", "/me/recovery", "/me/delete", "/me/data", "/leagues", BOARD, f"{BOARD}/week"):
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
    assert (closed["players"], [entry["rank"] for entry in closed["entries"]]) == (2, [2])
    assert [entry["score"] for entry in week["entries"]] == [0]
    assert (standings.field_of(site, tomorrow).players, other.json("/")["result"]["rank"]) == (1, 1)


def test_deleting_again_completes_what_a_crash_left(site, clock, monkeypatch):
    finish(site, "vanishing")
    close(site, clock, TODAY)
    with monkeypatch.context() as crashing:
        crashing.setattr(totals, "forget", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            accounts.delete(site, "vanishing")
    accounts.delete(site, "vanishing")
    finishing.tidy(site)
    assert "vanishing" not in everything(site.redis)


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


def test_a_name_is_confirmed_where_it_was_typed_or_refused_at_the_top_of_a_page(visitor):
    visitor.play()
    form = visitor.page("/").form("name")
    saved = visitor.submit(form, name="Ada\t").location
    assert saved == "/deal/2026-12-25?saved=1#saved"
    assert "The name is saved." in visitor.page(saved).text
    refused = Page(visitor.submit(form, name=" ").text)
    assert "Your name was not saved" in refused.text
    assert visitor.submit(refused.form("name"), name="Bo").location == saved


def test_after_a_missed_day_there_is_one_streak_and_an_offer_of_the_deal_that_saves_it(site, clock, visitor):
    for back in (4, 3, 2):
        post_scores(site, TODAY - timedelta(back), **{visitor.id: 0})
    clock.set("2026-12-25 08:00")
    offer = "Play the deal of 24 December to keep your streak"
    assert offer in visitor.page("/").text
    visitor.play()
    result = visitor.page("/").text
    assert all(words in result for words in ("Current streak3", "3-day streak", offer))
    assert offer in visitor.page("/me").text
    clock.set("2026-12-25 12:00")
    assert offer not in visitor.page("/").text
    clock.set("2026-12-25 13:00")
    assert all(words in visitor.page("/").text for words in ("Current streak1", "1-day streak"))


@pytest.mark.parametrize(
    ("others", "words", "shared"),
    [
        ({}, "Rank 1 of 1 · nobody else is ranked", ""),
        ({"a": 0, "b": -77, "c": -77}, "Rank 2 of 4 · tied with 2 others", ""),
        ({"a": -77, "b": -99}, "Rank 1 of 3 · beat 50%", "I beat 50%"),
    ],
)
def test_only_those_who_scored_less_are_called_beaten(site, visitor, others, words, shared):
    post_scores(site, TODAY, **others)
    assert finish(site, visitor.id).margin() == -77
    text = visitor.page("/").text
    assert words in text
    assert "".join(re.findall(r"I beat \d+%", text)) == shared
    assert "that you beat" not in visitor.page("/me").text


def test_the_delete_page_owns_that_weekly_ranks_change(site, clock, visitor):
    post_scores(site, TODAY, bo=-999)
    finish(site, visitor.id)
    close(site, clock, TODAY)
    question = visitor.page("/me/delete")
    visitor.submit(question.form("/me/delete"))
    assert visitor.json(f"{BOARD}/week")["entries"][0]["rank"] == 1
    assert "weekly and monthly tables, others may move up" in question.text
