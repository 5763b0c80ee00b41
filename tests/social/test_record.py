import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from daily.services import accounts, daily_game, finishing, leagues, standings, statistics
from daily.services.players import Player
from daily.store import games
from daily.store.games import Kind, Record
from daily.web.app import create_app
from tests.social.playing import TODAY, close, everything, finish, post_scores, set_par
from tests.visitor import Visitor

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
        crashing.setattr(accounts.totals, "forget", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            accounts.delete(site, "vanishing")
    accounts.delete(site, "vanishing")
    finishing.tidy(site)
    assert "vanishing" not in everything(site.redis)
