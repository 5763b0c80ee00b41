"""Each test breaks something while people play, and then compares every acknowledged move with what is stored."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest

from daily.app import create_app
from daily.deals import calendar
from daily.deals.day import draw_day
from daily.features.days import mode as daily_game
from daily.features.days.service import preparing
from daily.features.days.store import games, solutions
from daily.features.standings.service import finishing, standings
from daily.features.standings.store import results as result_store
from daily.jobs import Lane
from daily.ops.status import notes
from daily.settings import Settings
from daily.site import Site
from daily.storage import keys
from daily.storage.connection import MAX_CONNECTIONS
from tests.operations.commands import ROOT, SERVE, running
from tests.operations.games import TODAY, site_at
from tests.operations.remote import TABLE, Remote, playing
from tests.operations.servers import KvrocksServer, LossyLink, RedisServer, eventually
from tests.visitor import Visitor
from tests.working import do_jobs


@pytest.fixture(scope="module")
def durable(tmp_path_factory):
    """Redis as deploy/redis.conf sets it up."""
    with RedisServer(tmp_path_factory.mktemp("faults") / "redis", f'include "{ROOT}/deploy/redis.conf"') as server:
        yield server


@pytest.fixture(scope="module")
def web(durable):
    site_at(durable.url)
    with running(*SERVE, REDIS_URL=durable.url, DAILY_METRICS_TOKEN="token") as web:
        yield web


@pytest.fixture
def site(durable, web):
    """The store as another process sees it, with nobody on the board yet."""
    for pattern in ("games", "pending", "board", "histogram", "bids", "lines"):
        for key in durable.client.keys(f"{pattern}:*"):
            durable.client.delete(key)
    return site_at(durable.url)


def test_kill_9_of_web_workers_loses_no_move_and_ranks_nobody_twice(web, site):
    with playing(web.url) as crowd:
        for _ in range(2):
            crowd.wait_for_moves(25)
            eventually(lambda: len(web.web_workers()) == 2)
            for worker in web.web_workers():
                worker.kill()
        crowd.wait_for_moves(10)
    assert any(player.setbacks for player in crowd.players)
    crowd.check_against(site)


def play_through_kills(web, store):
    with playing(web.url) as crowd:
        for _ in range(3):
            crowd.wait_for_moves(25)
            store.kill()
            assert Remote(web.url).send("/healthz").status == 503
            store.start()
        crowd.wait_for_moves(10)
    return crowd


def test_kill_9_of_redis_loses_no_move_and_the_site_recovers_by_itself(web, site, durable):
    play_through_kills(web, durable).check_against(site)


def test_kill_9_of_kvrocks_loses_no_move_either(tmp_path):
    with KvrocksServer(tmp_path / "kvrocks") as kvrocks:
        site = site_at(kvrocks.url)
        with running(*SERVE, "--workers", "1", REDIS_URL=kvrocks.url) as web:
            crowd = play_through_kills(web, kvrocks)
        finishing.tidy(site)
        crowd.check_against(site)
        assert notes.growth(replace(site, now=lambda: calendar.midnight(TODAY + timedelta(days=3))), 0)


@contextmanager
def away(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("fault", [away, full, RedisServer.stalled], ids=lambda fault: fault.__name__)
def test_without_a_working_redis_a_move_gets_a_friendly_503_within_3_seconds(web, site, durable, fault, stopwatch):
    player = Remote(web.url)
    player.play(turns=3)
    move = player.next_move()

    def post(_):
        began = stopwatch()
        response = player.send(TABLE, move)
        assert stopwatch() - began < 3
        assert (response.status, response.headers["Retry-After"]) == (503, "3")
        assert "Nothing is lost" in response.text
        assert ("cannot save anything new" if fault is full else "cannot reach the saved games") in response.text

    earlier = len(web.output)
    with fault(durable), ThreadPoolExecutor(2 * MAX_CONNECTIONS + 8) as impatient:
        list(impatient.map(post, range(2 * MAX_CONNECTIONS + 8)))
        if fault is full:
            assert player.next_move() == move
    assert {away: "Redis is away", full: "Redis is full"}.get(fault, "Redis has stalled") in web.output[earlier:]
    assert "overloaded" not in web.output[earlier:]
    assert player.send(TABLE, move).status == 303
    assert len(player.json()["hand"]) == 10
    assert player.play(turns=10)["result"]["players"] == 1


def test_metrics_add_up_the_workers_and_outlast_redis(web, durable):
    for _ in range(20):
        Remote(web.url).send("/manifest.webmanifest")
    with away(durable):
        metrics = Remote(web.url).send("/metrics", Authorization="Bearer token").text
    assert 'daily_requests_total{endpoint="site.manifest",status="200"} 20.0' in metrics
    assert "daily_redis_up 0.0" in metrics


@pytest.fixture
def lossy(store, compiled_templates):
    """A link that can lose a reply, and a visitor of a site that reaches Redis through it."""
    with LossyLink(store.port) as link:
        app = create_app(site_at(link.url, rate_limits=False))
        app.jinja_env.bytecode_cache = compiled_templates
        yield link, Visitor(app)


def lose_the_reply(link, visitor, key=b"\r\nHSET\r\n", status=503):
    """Play a card, and give a way to post it again."""
    form = visitor.page(TABLE).form("card")
    link.doomed_key = key
    assert visitor.submit(form, **dict(form.buttons[:1])).status_code == status
    return lambda: visitor.submit(form, **dict(form.buttons[:1]))


def test_a_move_whose_reply_from_redis_was_lost_is_played_once(lossy):
    link, visitor = lossy
    visitor.play(TABLE, turns=4)
    again = lose_the_reply(link, visitor)
    table = visitor.json(TABLE)
    assert len(table["hand"]) == 9
    assert again().status_code == 303
    assert visitor.json(TABLE) == table


@pytest.mark.parametrize("ranked_already", [False, True])
def test_a_crash_between_finishing_and_ranking_is_mended_once_by_whoever_comes_by(lossy, store, ranked_already):
    (link, visitor), site = lossy, site_at(store.url)
    visitor.play(TABLE, turns=13)
    # Once the move is known to be saved, the player is not troubled with what fails after it.
    again = lose_the_reply(link, visitor, b"board:", 303) if ranked_already else lose_the_reply(link, visitor)
    assert list(games.pending(site, TODAY)) == [visitor.id]
    assert standings.field_of(site, TODAY).players == ranked_already

    with ThreadPoolExecutor(4) as processes:
        list(processes.map(finishing.tidy, [site] * 4))
    score = daily_game.open_game(site, visitor.id, TODAY).deal.margin()
    assert result_store.results(site, visitor.id)[TODAY].score == score
    assert solutions.load_best(site, TODAY).score == score
    assert again().status_code == 303
    assert standings.field_of(site, TODAY).counts == {score: 1}


def test_a_restart_at_midnight_with_no_deal_ready_gives_every_first_visitor_the_same_one(
    store, compiled_templates, monkeypatch
):
    def machine(seed):
        settings = Settings(redis_url=store.url, seed=seed)
        app = create_app(Site.open(store.url, settings, lambda: calendar.midnight(TODAY)))
        app.jinja_env.bytecode_cache = compiled_templates
        return app

    def first_hand(app):
        visitor = Visitor(app)
        return tuple(eventually(lambda: visitor.json().get("hand")))

    def choose(seed, on):
        both_at_work.wait(30)
        return draw_day(seed, on)

    # The restart brings another seed, and loses track of a job that is still being done.
    before, after, both_at_work = machine("one seed"), machine("another"), threading.Barrier(2)
    monkeypatch.setattr(preparing, "choose_day", choose)
    with ThreadPoolExecutor(2) as runners, ThreadPoolExecutor(30) as visitors:
        assert Visitor(before).get("/").status_code == 503
        runners.submit(do_jobs, before.extensions["site"], Lane.URGENT)
        eventually(lambda: both_at_work.n_waiting)
        assert store.client.delete(*keys.lane(Lane.URGENT.label))
        assert Visitor(after).get("/").status_code == 503
        arriving = visitors.map(first_hand, [before, after] * 15)
        runners.submit(do_jobs, after.extensions["site"], Lane.URGENT)
        hands = set(arriving)
    assert hands == {first_hand(machine("a third"))}
