import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from unittest.mock import patch

import pytest
from redis.connection import AbstractConnection

from daily.features.accounts.service import data, merging
from daily.features.friends.service import friendships
from daily.features.leagues.service import leagues
from daily.features.puzzles.store import solvers
from daily.features.sharing.service.shared_games import share_token
from daily.features.standings.service.statistics import statistics_of
from daily.jobs import Lane
from daily.settings import Settings
from daily.tokens import new_player_id
from daily.trainer.themes import Theme
from tests import matches
from tests.conftest import SEED
from tests.everything import PUSH_SERVICE, use_everything
from tests.playing import TODAY, close, everything, finish
from tests.puzzles import attempt, puzzle_of
from tests.working import do_jobs

BOT_VERSION = 1
BOARD = f"/deal/{TODAY}/leaderboard"


@pytest.fixture
def settings():
    return Settings(seed=SEED, rate_limits=False, push_services=(PUSH_SERVICE,))


@pytest.fixture
def phone(new_visitor):
    return new_visitor()


def join(visitor, phone):
    """The phone signs in to the visitor's record, and brings its own."""
    visitor.post("/me/recovery")
    question = phone.page(re.search(r"/recover/\w+", visitor.get("/me/recovery").text)[0])
    for _tap in range(2):
        assert phone.submit(question.form("join"), join="1").status_code == 303
    return question.text


def test_streaks_leagues_friends_and_matches_join_up(site, clock, visitor, phone):
    for back, player in ((2, phone), (1, visitor), (0, phone)):
        clock.set(f"{TODAY - timedelta(back)} 12:00")
        finish(site, player.id, TODAY - timedelta(back))
    finish(site, friend := new_player_id())
    friendships.answer_link(site, phone.id, TODAY, share_token(site, TODAY, friend))
    league, table = leagues.create(site, phone.id, "Family"), matches.friends(site, phone.id, friend)
    visitor.rename("Ada")
    phone.rename("Ada’s phone")
    gone = phone.id
    question = join(visitor, phone)
    assert all(words in question for words in ("Your recordAda", "In this browserAda’s phone"))
    phone.page("/me")
    figures = statistics_of(site, visitor.id, TODAY)
    assert (phone.id, figures.streak.current, figures.games) == (visitor.id, 3, 3)
    assert leagues.league_of(site, visitor.id, league.id).owner == visitor.id
    assert [each.player.id for each in friendships.all_friends(site, friend)] == [visitor.id]
    assert visitor.json(matches.path(table))["watching"] is False
    data.delete(site, visitor.id)
    assert gone not in everything(site.redis)


@pytest.mark.parametrize("first", [0, 1], ids=["the record's", "the browser's"])
def test_the_game_begun_first_stands_even_if_it_ended_later_and_worse(site, clock, visitor, phone, first):
    early, late = (visitor, phone)[:: -1 if first else 1]
    early.move(13)
    clock.advance(minutes=1)
    late.play(bid=3)
    score = early.play()["result"]["score"]
    join(visitor, phone)
    board = visitor.json(BOARD)
    assert (board["players"], [row["score"] for row in board["entries"]]) == (1, [score])
    assert phone.json()["result"]["score"] == score


@pytest.mark.parametrize("first", [0, 1], ids=["the record's", "the browser's"])
def test_a_date_or_a_puzzle_that_both_played_is_in_the_progress_once(site, clock, visitor, phone, first):
    for player, bid in zip((visitor, phone)[:: -1 if first else 1], (3, 13), strict=True):
        attempt(site, player.id, puzzle_of(Theme.SETTING))
        finish(site, player.id, bid=bid)
        clock.advance(minutes=1)
    do_jobs(site, Lane.LATER)
    standing = (phone if first else visitor).json("/me/data")["progress"]
    assert "Both played on 1 date. " in join(visitor, phone)
    do_jobs(site, Lane.LATER)
    assert (visitor.json("/me/data")["progress"], solvers.load(site.redis, visitor.id).score) == (standing, (1, 1))


def test_the_confirmation_warns_that_an_unfinished_game_would_stand(site, visitor, phone):
    phone.move(3)
    visitor.play()
    assert "December that was begun first is unfinished" in join(visitor, phone)
    assert visitor.json()["result"] is None


def test_no_closed_standing_changes(site, clock, visitor, phone, new_visitor):
    other = new_visitor()
    for player, bid in ((visitor, 13), (other, 8), (phone, 3)):
        finish(site, player.id, bid=bid)
        clock.advance(seconds=1)
    for day in range(25, 28):
        close(site, clock, date(2026, 12, day))

    def places():
        rows = (other.json(BOARD + span) for span in ("", "/week"))
        own = other.json("/me/data")["tag"]
        return [(board["players"], *(row for row in board["entries"] if row["tag"] == own)) for board in rows]

    before = places()
    join(visitor, phone)
    assert places() == before
    assert statistics_of(site, visitor.id, TODAY).games == 1


class Crash(BaseException):
    pass


def test_a_crash_on_the_way_is_completed_and_never_half_kept(site, clock, visitor, phone):
    use_everything(site, phone)
    clock.advance(seconds=1)
    use_everything(site, visitor, 1)
    kept, gone, send = visitor.id, phone.id, AbstractConnection.send_packed_command
    stored = {key: (site.redis.dump(key), max(0, site.redis.pttl(key))) for key in site.redis.scan_iter()}

    def both():
        exports = [data.export(site, player) for player in (kept, gone)]
        # Tables are listed by their last change.
        return [each | {"tables": sorted(map(str, each["tables"]["tables"]))} for each in exports]

    def after_crash_at(trip):
        site.redis.flushall()
        for key, (value, life) in stored.items():
            site.redis.restore(key, life, value)
        trips = count()

        def crashing(*given, **more):
            if next(trips) == trip:
                raise Crash
            return send(*given, **more)

        with patch.object(AbstractConnection, "send_packed_command", crashing), suppress(Crash):
            merging.merge(site, kept, gone)
        later = replace(site, now=lambda: clock() + timedelta(minutes=1))
        merging.complete_merges.ask(later)
        do_jobs(later, Lane.UPKEEP)
        return next(trips), both()

    apart = both()
    trips, joined = after_crash_at(None)
    assert [len(joined[0][name]) for name in ("puzzles", "challenges", "events", "passkeys")] == [2, 2, 1, 2]
    assert not data.has_record(site, gone)
    for trip in range(1, trips, trips // 8):
        assert after_crash_at(trip)[1] in (joined, apart), trip
