import random
from datetime import date, timedelta

import pytest

from daily.deals import calendar, streaks
from daily.features.days import mode as daily_game
from daily.features.days.store import games
from daily.features.days.values import Kind, Record
from daily.features.standings.service import statistics
from daily.features.standings.store.results import summary_key
from daily.table.game import take_turn
from tests.playing import TODAY, finish, post_scores
from tests.stars import set_stars

BOT_VERSION = 1
MONDAY, TUESDAY, WEDNESDAY = (date(2026, 12, day) for day in (21, 22, 23))


@pytest.mark.parametrize(("days", "streak"), [((MONDAY, TUESDAY, WEDNESDAY), 3), ((MONDAY, WEDNESDAY), 1)])
def test_a_streak_is_a_run_of_consecutive_dates(site, clock, days, streak):
    for on in days:
        clock.set(f"{on} 18:00")
        finish(site, "ada", on, assisted=on == TUESDAY)
    found = statistics.streak_of(site, "ada")
    assert (found.current, found.longest) == (streak, streak)


@pytest.mark.parametrize(("begun", "last_minute"), [(False, "11:59"), (True, "12:59")])
def test_a_streak_lapses_only_when_the_next_date_can_no_longer_be_played(site, clock, begun, last_minute):
    post_scores(site, TODAY, ada=0)
    if begun:
        game = daily_game.open_game(site, "ada", TODAY + timedelta(1))
        take_turn(game, game.move_number, 3)
    clock.set(f"2026-12-27 {last_minute}")
    assert statistics.streak_of(site, "ada").current == statistics.statistics_of(site, "ada", TODAY).streak.current == 1
    clock.advance(minutes=1)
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
    assert "Current streak 2" in visitor.page("/me").text


def test_a_game_that_a_crash_left_pending_is_in_the_streak(site):
    moves = finish(site, "bo").moves
    games.save_first(site, TODAY, "ada", None, Record(Kind.RANKED, moves))
    assert statistics.streak_of(site, "ada").current == 1


def test_statistics_count_ranked_games_only(site, clock):
    clock.set(f"{MONDAY} 18:00")
    nil = finish(site, "ada", MONDAY, bid=0)
    set_stars(site, nil.margin(), 2, MONDAY)
    clock.set(f"{TUESDAY} 18:00")
    finish(site, "ada", TUESDAY, bid=13)
    clock.set(f"{TODAY} 18:00")
    finish(site, "ada", WEDNESDAY)
    set_stars(site, finish(site, "ada").margin(), 5)
    set_stars(site, finish(site, "ada", TODAY + timedelta(1), assisted=True).margin(), 1, TODAY + timedelta(1))
    figures = statistics.statistics_of(site, "ada", TODAY)
    assert (figures.games, figures.streak.current, figures.contracts) == (3, 2, statistics.Attempts(1, 2))
    assert figures.nils == statistics.Attempts(int(nil.taken[0] == 0), 1)
    assert (figures.stars, figures.average_stars) == ({2: 1, 5: 1}, 3.5)


def test_old_days_are_counted_as_their_stars_become_known(site, visitor):
    first, second = date(2026, 12, 1), date(2026, 12, 2)
    for on in (first, second):
        post_scores(site, on, **{visitor.id: 40})
    before_stars = '{"through":"2026-12-05","days":2,"longest":2,"over_par":9,"with_par":2,"contracts":[2,2]}'
    site.redis.set(summary_key(visitor.id), before_stars)
    set_stars(site, 40, 4, first)
    assert "Those of 1 game are still being worked out." in visitor.page("/me").text
    set_stars(site, 40, 3, second)
    for _ in range(2):
        assert statistics.statistics_of(site, visitor.id, TODAY).stars == {3: 1, 4: 1}
    text = visitor.page("/me").text
    assert ("Average stars 3.5" in text, "still being worked out" in text) == (True, False)


def test_after_a_missed_day_there_is_one_streak_and_an_offer_of_the_deal_that_saves_it(site, clock, visitor):
    for back in (4, 3, 2):
        post_scores(site, TODAY - timedelta(back), **{visitor.id: 0})
    clock.set("2026-12-25 08:00")
    offer = "Play the deal of 24 December to keep your streak Begin before 12:00 today (UTC)"
    assert offer in visitor.page("/").text
    visitor.play()
    result = visitor.page("/").text
    assert all(words in result for words in ("Current streak 3", "3-day streak", offer))
    assert offer in visitor.page("/me").text
    clock.set("2026-12-25 12:00")
    text = visitor.page("/").text
    assert ("keep your streak" in text, "3-day" in text, "🔥 1-day streak" in text) == (False, False, True)


@pytest.mark.parametrize(
    ("zone", "begin", "finish"),
    [
        ("America/New_York", "07:00 today", "08:00 today"),
        ("Asia/Kolkata", "17:30 today", "18:30 today"),
        ("Pacific/Auckland", "26 December, 01:00", "26 December, 02:00"),
    ],
)
def test_the_deadline_is_on_the_player_s_own_clock(site, clock, visitor, zone, begin, finish):
    post_scores(site, TODAY - timedelta(2), **{visitor.id: 0})
    clock.set("2026-12-25 08:00")
    visitor.post("/zone", zone=zone)
    assert f"keep your streak Begin before {begin}" in visitor.page("/").text
    visitor.play("/deal/2026-12-24", turns=1)
    assert f"Finish your game of 24 December Finish before {finish}" in visitor.page("/").text


@pytest.mark.parametrize("seed", range(2))
def test_a_streak_is_that_of_all_the_results_however_old_their_summary(site, clock, seed):
    luck, on = random.Random(seed), date(2026, 12, 1)
    for _ in range(25):
        for _ in range(luck.choice((1, 1, 2, 9, 30))):
            on += timedelta(1)
            if luck.random() < 0.85:
                post_scores(site, on, ada=0)
        clock.set(f"{on} {luck.choice(('08', '14'))}:00")
        lengths = streaks.run_lengths(statistics.dates_played(site, "ada"))
        streak, now = statistics.streak_of(site, "ada", on), clock()
        assert (streak.current, streak.days) == (streaks.current(lengths, now), len(lengths))
        assert streak.longest == max(lengths.values(), default=0)
        missed = (gap for gap in streaks.gaps(lengths, now, on) if calendar.is_open(gap, now))
        assert streak.saved_by == next(missed, None)
