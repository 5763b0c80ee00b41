import re
from datetime import date, timedelta

import pytest

from daily.features.games import store as games
from daily.features.games.store import Kind, Record
from daily.features.standings.service import statistics
from tests.playing import TODAY, finish, post_scores, set_par

BOT_VERSION = 1
MONDAY, TUESDAY, WEDNESDAY = (date(2026, 12, day) for day in (21, 22, 23))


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
    ("others", "words"),
    [
        ({}, "Rank 1 of 1 · nobody else is ranked"),
        ({"a": 0, "b": -77, "c": -77}, "Rank 2 of 4 · tied with 2 others"),
        ({"a": -77, "b": -99}, "Rank 1 of 3 · beat 50%"),
    ],
)
def test_only_those_who_scored_less_are_called_beaten(site, visitor, others, words):
    post_scores(site, TODAY, **others)
    assert finish(site, visitor.id).margin() == -77
    text = visitor.page("/").text
    assert words in text
    assert re.findall(r"beat \d+%", text) == re.findall(r"beat \d+%", words)
    assert "that you beat" not in visitor.page("/me").text
