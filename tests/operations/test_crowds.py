"""Crowds queue, and only a queue that is too long is called overload."""

import resource
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from daily.app import create_app
from daily.storage.connection import connect
from tests.matches import friends, move
from tests.operations.commands import SERVE, running
from tests.operations.games import site_at
from tests.operations.remote import TABLE, Remote
from tests.operations.servers import RedisServer
from tests.visitor import Visitor


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A site with one web process."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), most))
    with RedisServer(tmp_path_factory.mktemp("crowds") / "redis") as store:
        site = site_at(store.url)
        with running(*SERVE, "--workers", 1, REDIS_URL=store.url) as web:
            yield web, site


def asking(lines, web, path, times):
    crowd = [HTTPConnection(Remote(web.url).host, timeout=60) for _ in range(times)]
    for line in crowd:
        lines.callback(line.close)
        line.connect()
    for line in crowd:
        line.request("GET", path)
    return [line.getresponse() for line in crowd]


def test_a_thousand_requests_at_once_are_all_answered(crowded):
    with ExitStack() as lines:
        assert [answer.status for answer in asking(lines, crowded[0], TABLE, 1000)] == [200] * 1000


def test_one_move_reaches_five_hundred_watchers(crowded):
    web, site = crowded
    table = friends(site, "ann", "bo", "cy", "di")

    def shown_the_table(streams):
        return sum(any(line == b"event:turn\n" for line in stream) for stream in streams)

    with ExitStack() as lines:
        streams = asking(lines, web, f"/table/{table.id}/live", 500)
        assert shown_the_table(streams) == 500
        move(site, table)
        assert shown_the_table(streams) == 500


def test_a_queue_that_is_too_long_is_called_overload(store, caplog):
    site = site_at(f"{store.url}?max_connections=1&timeout=0.05")
    visitor = Visitor(create_app(site))
    with site.redis.pubsub() as taken:
        taken.subscribe("the only connection")
        answer = visitor.get(TABLE)
    assert (answer.status_code, "more visitors than it can serve" in answer.text) == (503, True)
    assert "The site is overloaded" in caplog.text
    assert visitor.get(TABLE).status_code == 200


def test_the_connections_of_four_web_processes_fit_a_plan_of_forty(store):
    site_at(store.url)
    with running(*SERVE, REDIS_URL=store.url, WEB_CONCURRENCY="4") as web, ExitStack() as lines:
        assert web.url
        watcher = connect(store.url)
        # While nothing is answered, every process opens all that it may.
        watcher.client_pause(500)
        assert {answer.status for answer in asking(lines, web, "/healthz", 300)} == {200}
        assert watcher.info("clients")["connected_clients"] <= 40
