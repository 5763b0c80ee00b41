from datetime import date, timedelta
from unittest.mock import Mock

import pytest

from daily.bots import Level
from daily.deals import calendar
from daily.features.days.store import solutions
from daily.features.matches import jobs as match_jobs
from daily.features.puzzles.service import counting
from daily.features.puzzles.service.progress import progress_of
from daily.features.puzzles.store import progress as store
from daily.features.puzzles.values import Bids, Totals
from daily.features.review import store as accuracy_store
from daily.features.standings.service import statistics
from daily.features.standings.store import results
from daily.features.standings.values import Result
from daily.jobs import Lane
from daily.storage import queue
from daily.trainer.themes import Score, Theme
from tests import matches
from tests.playing import TODAY, finish
from tests.round_trips import round_trips
from tests.working import do_jobs


def add_games(site, player, accuracies, **totals):
    for number, value in enumerate(accuracies, 1):
        game = counting._dated((value, Totals(**totals)), calendar.date_of(number))
        store.add(site, player, f"match/{number}", game)


def test_with_too_few_games_the_record_says_so(visitor):
    text = visitor.page("/me").text
    assert all(f"Too few {what} yet" in text for what in ("deals", "bids"))
    assert "No theme stands out yet" in text


def test_daily_archive_and_match_deals_count_once_and_only_the_daily_one_is_ranked(site, visitor):
    for on in (TODAY, date(2026, 12, 23)):
        finish(site, visitor.id, on, bid=13)
    table = matches.move(site, matches.friends(site, visitor.id, level=Level.EASY, length=1), 13)
    matches.until(site, table, lambda table: table.match.over)
    for _again in range(2):
        do_jobs(site, Lane.LATER)
        counting.count_day.ask(site, visitor.id, TODAY)
    progress = progress_of(site, visitor.id)
    assert (progress.games, progress.behind, progress.bids.low, progress.bids.high > 0) == (3, False, 0, True)
    assert statistics.statistics_of(site, visitor.id, TODAY).games == 1


def test_games_from_before_there_were_totals_are_caught_up(site, visitor, monkeypatch):
    with monkeypatch.context() as lost:
        lost.setattr(counting, "count_day", Mock())
        for back in range(3):
            finish(site, visitor.id, TODAY - timedelta(back))
    assert "still being weighed" in visitor.page("/me").text
    do_jobs(site, Lane.AHEAD, Lane.LATER)
    assert "still being weighed" not in visitor.page("/me").text
    totals = store.load(site, visitor.id)
    assert (totals.games, (TODAY, visitor.json("/")["result"]["accuracy"]) in totals.latest) == (3, True)


def test_work_whose_jobs_were_lost_is_found_from_the_games_and_only_once(site, visitor):
    dates = [date(2026, 12, 23), TODAY]
    for on in dates:
        finish(site, visitor.id, on)
    visitor.move(3, "/deal/2026-12-24")
    table = matches.friends(site, visitor.id, level=Level.EASY, length=1)
    matches.until(site, table, lambda table: table.match.over)
    for key in list(site.redis.scan_iter("jobs:*")):
        site.redis.delete(key)

    def found():
        for search in (counting.find_owed, match_jobs.find_owed):
            search.work(site)
        return queue.figures(site, Lane.LATER.label).waiting

    assert found() == 3
    do_jobs(site, Lane.LATER)
    assert (store.load(site, visitor.id).games, list(accuracy_store.load_all(site, visitor.id))) == (3, dates)
    accuracy_store.drop(site, visitor.id, TODAY)
    assert found() == 1
    do_jobs(site, Lane.LATER)
    assert (store.load(site, visitor.id).games, found()) == (3, 0)


def test_a_deal_played_with_teach_is_left_out_in_the_archive_and_in_a_match_too(site, visitor):
    for page in ("/deal/2026-12-23", "/deal/2026-12-23/teach"):
        visitor.page(page)
    finish(site, visitor.id, date(2026, 12, 23))
    table = matches.friends(site, visitor.id, level=Level.EASY, length=1)
    visitor.page(f"{matches.path(table)}/teach")
    matches.until(site, table, lambda table: table.match.over)
    do_jobs(site, Lane.LATER)
    progress = progress_of(site, visitor.id)
    assert (progress.games, progress.behind, visitor.json("/me/data")["progress"]["with_teach"]) == (0, False, 2)


@pytest.mark.parametrize(
    ("bids", "words"),
    [(Bids(high=1), "tend to overbid"), (Bids(low=1), "tend to underbid"), (Bids(1, 1, 1), "lean neither way")],
)
def test_the_record_shows_improvement_a_habit_and_themes_to_practise(site, visitor, bids, words):
    themes = {Theme.BAGS: Score(2, 1), Theme.SETTING: Score(1, 1)}
    add_games(site, visitor.id, [60] * 10 + [70] * 5 + [80] * 10, bids=bids, themes=themes)
    text = visitor.page("/me").text
    assert "average an accuracy of 80. Your first 10 averaged 60" in text
    assert all(fact in text for fact in (words, "Strongest: Setting", "Weakest: Shedding bags", "25 of 50 right"))
    assert 'href="/puzzles?theme=bags"' in visitor.get("/me").text


def test_a_long_record_reads_no_more_than_a_short_one_and_adds_up(site, clock, new_visitor):
    clock.set("2029-10-01 12:00")
    today, sent = site.now().date(), []
    for days in (30, 1000):
        player = new_visitor()
        for back in range(days):
            results.add_result(site, player.id, today - timedelta(back), Result(10, False, 3, True))
            solutions.set_par(site, today - timedelta(back), 50, (3,))
            solutions.set_field(site, today - timedelta(back), {0: 1, 50: 1})
        player.page("/me")
        with round_trips() as trips:
            assert f"Longest streak {days:,} Ranked games {days:,}" in player.page("/me").text
        sent.append(repr(trips))
    assert len(sent[1]) <= len(sent[0]) + 100
    before = site.redis.info("stats")["total_net_output_bytes"]
    player.page("/me")
    assert site.redis.info("stats")["total_net_output_bytes"] - before < 10_000
