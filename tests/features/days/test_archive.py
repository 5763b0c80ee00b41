import re
from dataclasses import replace
from datetime import date

import pytest

from daily.deals.day import DayKind, Difficulty, draw_day
from daily.features.days.service.archive import month_of
from daily.features.days.service.days import day_of
from daily.features.days.store import days
from daily.features.days.store.solutions import day_key
from daily.features.days.values import Kind
from tests.games import finished, store_game
from tests.visitor import Page


def days_shown(visitor, query=""):
    """Each linked date, with the words of its square."""
    links = re.findall(
        r'(?s)<a class="is-\w+" href="/deal/([\d-]+)"[^>]*>(.*?)</a>', visitor.get(f"/archive{query}").text
    )
    return {on: Page(inside).text.replace("−", "-") for on, inside in links}


def test_the_calendar_links_every_deal_up_to_the_visitors_own_today(visitor):
    assert list(days_shown(visitor)) == [f"2026-12-{day:02}" for day in range(1, 26)]
    visitor.post("/zone", zone="Pacific/Kiritimati")
    assert list(days_shown(visitor))[-1] == "2026-12-26"


def test_each_square_has_the_first_games_score_and_what_it_counted_for(site, visitor, new_visitor):
    expected = {"2026-12-22": "22 December, not played", "2026-12-26": "26 December, unfinished"}
    for day, kind in ((23, Kind.PRACTICE), (24, Kind.ASSISTED), (25, Kind.RANKED)):
        on = date(2026, 12, day)
        score = store_game(site, visitor.id, on, finished(day_of(site, on).deal), kind).margin()
        expected[str(on)] = f"{day} December, {kind.name.lower()} {score:+}"
    visitor.play("/deal/2026-12-25/practice", bid=13)
    visitor.move(3, "/deal/2026-12-26")
    assert days_shown(visitor).items() >= expected.items()
    assert "3 of 26" in visitor.page("/archive").text
    assert all("not played" in words for words in days_shown(new_visitor()).values())


def test_a_past_deal_is_played_as_practice(visitor):
    table = visitor.play("/deal/2026-12-23")
    assert (table["ranked"], table["result"]["rank"]) == (False, None)
    assert "practice" in days_shown(visitor)["2026-12-23"]


def test_the_months_lead_back_to_the_first_deal_and_no_further(visitor, clock):
    clock.set("2028-02-29 12:00")
    query, seen = "", []
    while True:
        seen += days_shown(visitor, query)
        if not (earlier := re.search(r'href="/archive(\S+)" rel="prev"', visitor.get(f"/archive{query}").text)):
            break
        query = earlier[1]
    assert len(seen) == len(set(seen)) == (date(2028, 2, 29) - date(2026, 11, 30)).days
    assert 'rel="next"' not in visitor.get("/archive").text


def test_every_date_is_in_the_column_of_its_weekday(site, clock):
    clock.set("2027-12-31 12:00")
    for month in range(1, 13):
        for week in month_of(site, "nobody", date(2027, month, 1), date(2027, 12, 31), lambda _: {}).weeks:
            assert len(week) == 7
            assert all(entry.date.weekday() == column for column, entry in enumerate(week) if entry)


@pytest.mark.parametrize(
    ("month", "status"),
    [("2026-11", 404), ("2027-01", 404), ("9999-12", 404), ("2026-13", 400), ("0000-01", 400), ("", 400)],
)
def test_a_month_without_deals_is_refused(visitor, month, status):
    assert visitor.get(f"/archive?month={month}").status_code == status


@pytest.fixture
def characters(site):
    """The 20th and the 21st are closed, and the 25th is open."""
    site.redis.delete(day_key(date(2026, 12, 25)))
    for day, difficulty in ((20, Difficulty.HARD), (21, Difficulty.GENTLE), (25, Difficulty.HARD)):
        plain = draw_day(site.seed, date(2026, 12, day))
        days.write_once(site, replace(plain, kind=DayKind.SET, difficulty=difficulty))


@pytest.mark.parametrize(
    ("query", "found"),
    [("kind=set", ["21", "20"]), ("difficulty=hard", ["20"]), ("kind=set&difficulty=gentle", ["21"]), ("kind=nil", [])],
)
def test_the_filter_finds_closed_dates_only(visitor, characters, query, found):
    assert re.findall(r'href="/deal/2026-12-(\d+)"', visitor.get(f"/archive?{query}").text) == found


def test_one_more_like_this_is_an_unplayed_closed_deal_of_its_kind_and_then_a_puzzle(visitor, characters):
    like = "/archive/like/2026-12-25"
    assert visitor.get(like).status_code == 403
    visitor.play()
    for day in (21, 20):
        assert visitor.get(like).location == f"/deal/2026-12-{day}"
        visitor.move(3, f"/deal/2026-12-{day}")
    assert visitor.get(like).location == "/puzzles?theme=setting"
