import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from unittest.mock import patch

import pytest
from redis.connection import AbstractConnection

from daily.features.accounts.service import data, merging, records
from daily.features.accounts.store import passkeys, under_way
from daily.features.accounts.store.under_way import changing_key
from daily.features.contests import mode as contest_game
from daily.features.contests.service import contests
from daily.features.contests.store import entries
from daily.features.days import mode as daily_game
from daily.features.days.service import joining
from daily.features.friends import store as friend_store
from daily.features.friends.service import friendships
from daily.features.friends.service.shared_games import share_token
from daily.features.leagues.service import leagues
from daily.features.matches.service import history
from daily.features.matches.store import outcomes
from daily.features.matches.store.outcomes import Outcome
from daily.features.puzzles.service import counting
from daily.features.puzzles.service.mistakes import MOST_KEPT
from daily.features.puzzles.service.mistakes import add as add_mistakes
from daily.features.puzzles.store import mistakes, solvers
from daily.features.puzzles.values import Mistake
from daily.features.review.service.positions import judge_now
from daily.features.standings.service.statistics import statistics_of
from daily.features.standings.store import results
from daily.jobs import Lane
from daily.ops.backups import copying
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import connect
from daily.table.game import take_turn
from daily.tokens import new_player_id
from daily.trainer.themes import Theme
from tests import matches
from tests.conftest import SEED
from tests.events import finish_deal, store_plain_events
from tests.everything import PUSH_SERVICE, use_everything
from tests.operations.servers import eventually
from tests.playing import TODAY, close, dump, everything, finish, put_back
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
    join(visitor, phone)
    do_jobs(site, Lane.LATER)
    assert (visitor.json("/me/data")["progress"], solvers.load(site, visitor.id).score) == (standing, (1, 1))


@pytest.fixture(params=["the record's", "the browser's"])
def pair(request, visitor, phone):
    """The two in either order, so that a test holds whichever is kept."""
    return (visitor, phone) if request.param == "the record's" else (phone, visitor)


def test_a_finished_game_stands_before_a_bid_and_the_confirmation_shows_the_streak(site, clock, visitor, phone, pair):
    chat, browser = pair
    chat.move(4)
    for back, player in ((2, chat), (1, browser), (0, browser)):
        clock.set(f"{TODAY - timedelta(back)} 12:00")
        finish(site, player.id, TODAY - timedelta(back))
    assert re.search("Together.* Current streak ?3 ?Days played ?3", join(visitor, phone))
    assert (visitor.json()["result"]["rank"], statistics_of(site, visitor.id, TODAY).streak.current) == (1, 3)
    clock.advance(days=31)
    assert [(game["kind"], 4 in game["bids"]) for game in visitor.json("/me/data")["replays"]] == [("practice", True)]


def test_a_ranked_game_stands_before_one_with_teach_which_becomes_the_replay(site, visitor, phone, pair):
    taught = finish(site, pair[0].id, bid=13, assisted=True).margin()
    ranked = finish(site, pair[1].id).margin()
    join(visitor, phone)
    assert [row["score"] for row in visitor.json(BOARD)["entries"]] == [ranked]
    assert [game["score"] for game in visitor.json("/me/data")["replays"]] == [taught]
    assert daily_game.open_game(site, visitor.id, TODAY, replay=True).deal.margin() == taught


def test_teach_in_the_game_set_aside_takes_nothing_from_the_progress(site, clock, visitor, phone, pair):
    finish(site, pair[0].id)
    close(site, clock, TODAY)
    counting.day_taught(site, pair[1].id, TODAY)
    finish(site, pair[1].id, bid=13)
    do_jobs(site, Lane.LATER)
    join(visitor, phone)
    do_jobs(site, Lane.LATER)
    assert visitor.json("/me/data")["progress"]["games"] == 1


@pytest.mark.parametrize("topic", ["events", "challenges"])
def test_the_entry_with_more_finished_deals_stands(site, clock, visitor, phone, pair, topic):
    event = store_plain_events(site.redis, site.now(), deals=1)
    contest = event if topic == "events" else contests.make_challenge(site, new_player_id(), 1)
    take_turn(
        contest_game.open_game(site, contest, pair[0].id, 1),
        len(contest_game.open_game(site, contest, pair[0].id, 1).deal.moves),
        4,
    )
    clock.advance(minutes=1)
    score = finish_deal(site, contest, pair[1].id).deal.margin()
    join(visitor, phone)
    exported = [(entry["games"][0]["score"], "practice" in entry) for entry in visitor.json("/me/data")[topic]]
    assert exported == [(score, False), (None, True)]
    assert [player for player, _ in entries.leaders(site, contest, 9)] == [visitor.id]


def test_a_puzzle_that_either_solved_is_solved_and_the_other_try_is_exported(site, visitor, phone, pair):
    for player, solved in zip(pair, (False, True), strict=True):
        attempt(site, player.id, puzzle_of(), solved)
    assert "Puzzles 1" in join(visitor, phone)
    assert solvers.load(site, visitor.id).score == (1, 1)
    exported = [(each["solved"], "practice" in each) for each in visitor.json("/me/data")["puzzles"]]
    assert exported == [(True, False), (False, True)]


def test_no_mistake_is_lost_to_the_limit(site, visitor, phone):
    mistake = Mistake.of(puzzle_of(), 3, site.now())
    for first, player in enumerate((visitor.id, phone.id)):
        add_mistakes(site, player, {f"{first}{number:09}": mistake for number in range(MOST_KEPT)})
    merging.merge(site, visitor.id, phone.id)
    assert len(mistakes.load_all(site, visitor.id)) == 2 * MOST_KEPT


def test_two_records_that_played_each_other_keep_the_win_and_the_loss(site, visitor, phone, pair):
    for player, won in zip(pair, (False, True), strict=True):
        outcomes.add(site, player.id, "table", Outcome("friends", won))
    join(visitor, phone)
    assert history.wins(site, visitor.id)["friends"] == history.Tally(won=1, played=2)


def test_a_closed_day_keeps_its_winner_when_the_later_game_won_it(site, clock, visitor, phone, pair, new_visitor):
    other = new_visitor()
    for player, bid in ((pair[0], 13), (other, 8), (pair[1], 3)):
        finish(site, player.id, bid=bid)
    pair[1].rename("Ada")
    other.rename("Bo")
    for day in range(25, 28):
        close(site, clock, date(2026, 12, day))

    def rows(*fields):
        boards = (other.json(BOARD + span)["entries"] for span in ("", "/week"))
        return [[tuple(row[field] for field in fields) for row in board] for board in boards]

    before, ids = rows("rank", "score"), (visitor.id, phone.id)
    join(visitor, phone)
    assert rows("rank", "score") == before
    assert rows("rank", "name") == [[(1, "Ada"), (2, "Bo"), (3, "Ada")]] * 2
    assert (statistics_of(site, visitor.id, TODAY).games, visitor.json(f"/deal/{TODAY}")["result"]["rank"]) == (1, 3)
    visitor.post("/me/delete")
    assert rows("rank", "score") == before
    assert [word for word in (*ids, "Ada") if word in everything(site.redis)] == []


def test_friends_old_addresses_lead_on_and_every_shared_date_stays_so(site, clock, visitor, phone, pair, new_visitor):
    friend, addresses = new_visitor(), []
    for back, player in ((2, pair[0]), (0, pair[1])):
        clock.set(f"{(on := TODAY - timedelta(back))} 12:00")
        finish(site, friend.id, on)
        friendships.answer_link(site, player.id, on, share_token(site, on, friend.id))
        for viewer, seen in ((friend, player), (player, friend)):
            addresses.append((viewer, f"/friends/{friendships.token_for(site, viewer.id, seen.id)}"))
    join(visitor, phone)
    assert [viewer.get(address).status_code for viewer, address in addresses] == [200] * 4
    assert [each.since for each in friendships.all_friends(site, friend.id)] == [TODAY - timedelta(2)]


def test_no_friend_is_lost_to_the_limit(site, visitor, phone, monkeypatch):
    monkeypatch.setattr(friend_store, "LASTING", 1)
    monkeypatch.setattr(friend_store, "NEWCOMERS", 1)
    for player in (visitor, phone):
        finish(site, player.id)
        for _friend in range(2):
            friendships.answer_link(site, new_player_id(), TODAY, share_token(site, TODAY, player.id))
    join(visitor, phone)
    assert len(friendships.all_friends(site, visitor.id)) == 4


def test_a_backup_holds_both_records_wherever_in_it_they_join(site, clock, visitor, phone, store):
    finish(site, phone.id, TODAY - timedelta(1))
    close(site, clock, TODAY - timedelta(1))
    attempt(site, phone.id, puzzle_of())
    leagues.create(site, phone.id, "Family")
    finish(site, visitor.id)
    kept, gone, stored = visitor.id, phone.id, dump(site.redis)
    merging.merge(site, kept, gone)
    joined = data.export(site, kept)

    def joining_at(moment):
        for number, piece in enumerate(copying.copy_out(site)):
            yield piece
            if number == moment:
                merging.merge(site, kept, gone)

    for moment in (0, 5, 10, 15):
        put_back(site.redis, stored)
        store.client.flushall()
        # One key at a time, as in a store of many.
        with patch.object(copying, "_batches", lambda items, _size: ([item] for item in items)):
            copying.copy_in(connect(store.url), joining_at(moment))
        assert "will be joined shortly" in phone.page("/me?joined=1").text
        restored = Site.open(store.url, site.settings, clock)
        merging.merge(restored, kept, gone)
        merging.complete_merges.ask(site)
        do_jobs(site, Lane.UPKEEP)
        assert data.export(restored, kept) == data.export(site, kept) == joined


def test_a_backup_waits_for_a_join_that_is_running(site):
    under_way.begin_merge(site, "kept", "gone", site.now())
    with ThreadPoolExecutor() as threads, under_way.turn_to_change(site, "gone"):
        copied = threads.submit(lambda: list(copying.copy_out(site)))
        with pytest.raises(TimeoutError):
            copied.result(0.1)
        site.redis.set("joined", 1)
    assert b"joined" in [piece.key for piece in copied.result()]


def test_a_long_join_keeps_its_lock(site, monkeypatch):
    monkeypatch.setattr(under_way, "_RENEW_SECONDS", 0.01)
    with under_way.turn_to_change(site, "gone", timedelta(hours=1)):
        site.redis.expire(changing_key("gone"), 60)
        eventually(lambda: site.redis.ttl(changing_key("gone")) > 60)
    assert not site.redis.exists(changing_key("gone"))


@pytest.fixture
def left_to_jobs(site, monkeypatch, visitor, phone):
    """The jobs are too busy to answer while the request waits."""
    monkeypatch.setattr("daily.jobs.declaring.pause", lambda site, seconds: None)
    finish(site, visitor.id, TODAY + timedelta(1))
    finish(site, phone.id)
    visitor.post("/me/recovery")
    return re.search(r"/recover/\w+", visitor.get("/me/recovery").text)[0]


def test_the_record_says_that_a_join_is_to_come_until_it_is_done(site, visitor, phone, left_to_jobs):
    address = phone.submit(phone.page(left_to_jobs).form("join"), join="1").location
    waiting = phone.page(address)
    assert ("will be joined shortly" in waiting.text, 'http-equiv="refresh"' in waiting.html) == (True, True)
    assert "birazdan birleştirilecek" in visitor.page("/me?lang=tr").text
    do_jobs(site, Lane.RECORDS)
    done = phone.page(address)
    assert ("are now one" in done.text, 'http-equiv="refresh"' in done.html) == (True, False)
    assert (phone.id, statistics_of(site, visitor.id, TODAY).streak.current) == (visitor.id, 2)


def test_a_record_that_is_being_deleted_says_so_and_has_no_way_in(site, visitor, phone, left_to_jobs):
    player, cookie, form = visitor.id, visitor.client.get_cookie("player").value, visitor.page("/me/delete").forms[0]
    passkeys.add(site, player, "key", passkeys.Passkey(b"id", b"key", b"user", 0, "Safari", TODAY))
    address = phone.submit(phone.page(left_to_jobs).form("join"), join="1").location

    def tap():
        visitor.client.set_cookie("player", cookie)
        return visitor.submit(form).status_code

    assert (tap(), visitor.client.get_cookie("removed_passkeys").value, tap()) == (202, "aWQ", 202)
    assert phone.get(left_to_jobs).status_code == 404
    do_jobs(site, Lane.RECORDS)
    data.complete_deletions(site)  # If it had to wait for the join.
    assert (tap(), player in everything(site.redis)) == (303, False)
    assert ("are now one" in phone.page(address).text, len(phone.json("/me/data")["games"])) == (False, 1)


def test_teach_waits_for_no_join_and_no_deletion(site, visitor, phone, new_visitor, left_to_jobs):
    phone.submit(phone.page(left_to_jobs).form("join"), join="1")
    new_visitor().post("/me/delete")
    do_jobs(site, judge_now.lane)
    assert (len(under_way.merges(site)), len(under_way.deletions(site))) == (1, 1)
    do_jobs(site, Lane.RECORDS)
    assert (under_way.merges(site), under_way.deletions(site)) == ({}, [])


def test_a_deletion_in_the_middle_of_a_join_leaves_nothing(site, visitor, phone, monkeypatch, redis):
    kept, gone, take_over = visitor.id, phone.id, joining.take_over
    finish(site, gone)

    def deleting_first(*arguments):
        monkeypatch.undo()
        data.delete(replace(site, redis=redis), kept)
        take_over(*arguments)

    monkeypatch.setattr(joining, "take_over", deleting_first)
    merging.merge(site, kept, gone)
    data.complete_deletions(site)
    assert [one for one in (kept, gone) if one in everything(site.redis)] == []


class Crash(BaseException):
    pass


def test_a_crash_on_the_way_is_completed_and_never_half_kept(site, clock, visitor, phone):
    use_everything(site, phone)
    clock.advance(seconds=1)
    use_everything(site, visitor, 1)
    kept, gone, send = visitor.id, phone.id, AbstractConnection.send_packed_command
    stored = dump(site.redis)

    def both():
        exports = [data.export(site, player) for player in (kept, gone)]
        # Tables are listed by their last change.
        return [each | {"tables": sorted(map(str, each["tables"]["tables"]))} for each in exports]

    def after_crash_at(trip):
        put_back(site.redis, stored)
        trips = count()

        def crashing(*given, **more):
            if next(trips) == trip:
                raise Crash
            return send(*given, **more)

        with patch.object(AbstractConnection, "send_packed_command", crashing), suppress(Crash):
            merging.merge(site, kept, gone)
        site.redis.delete(changing_key(gone))  # As it expires.
        merging.complete_merges.ask(site)
        do_jobs(site, Lane.UPKEEP)
        return next(trips), both()

    apart = both()
    assert records.joined(site, kept, gone).puzzles == 2
    trips, joined = after_crash_at(None)
    assert [len(joined[0][name]) for name in ("puzzles", "challenges", "events", "passkeys")] == [2, 2, 2, 2]
    assert not data.has_record(site, gone)
    for trip in range(1, trips, trips // 8):
        assert after_crash_at(trip)[1] in (joined, apart), trip


def test_a_game_that_ends_in_the_middle_of_a_join_and_stands_has_its_own_score(
    site, visitor, phone, monkeypatch, redis
):
    kept, take_over, finished = visitor.id, joining.take_over, []
    visitor.move(13)
    finish(site, phone.id)

    def finishing_first(*arguments):
        monkeypatch.undo()
        game = daily_game.open_game(replace(site, redis=redis), kept, TODAY)
        while not game.over:
            game = take_turn(game, game.move_number, game.deal.legal[0])
        finished.append(game.deal.margin())
        take_over(*arguments)

    monkeypatch.setattr(joining, "take_over", finishing_first)
    merging.merge(site, kept, phone.id)
    assert [row["score"] for row in visitor.json(BOARD)["entries"]] == finished
    assert [result.score for result in results.results(site, kept).values()] == finished
