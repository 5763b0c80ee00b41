"""What reaches gunicorn: crowds, slow clients and a platform's router."""

import re
import resource
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from daily.app import create_app
from daily.storage.connection import connect
from tests.matches import friends, move
from tests.operations.commands import SERVE, alive, running
from tests.operations.games import site_at
from tests.operations.remote import TABLE, Remote
from tests.operations.servers import RedisServer, eventually, free_port
from tests.visitor import Visitor

HEROKU = {"GUNICORN_CMD_ARGS": "--access-logfile -", "FORWARDED_ALLOW_IPS": "*"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A site with one web process."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), most))
    with RedisServer(tmp_path_factory.mktemp("served") / "redis") as store:
        site = site_at(store.url)
        with running(*SERVE, "--workers", 1, REDIS_URL=store.url, **HEROKU) as web:
            yield web, site


@pytest.fixture(scope="module")
def stragglers(served):
    """An idle connection, a live stream and two half-sent bodies. Their time runs while other tests do."""
    web, site = served
    visitor, table = Remote(web.url), friends(site, "ann", "bo", "cy", "di")
    with ExitStack() as lines:
        lines.callback((idle := HTTPConnection(visitor.host, timeout=20)).close)
        idle.request("POST", TABLE, "bid=3")
        assert idle.getresponse().read()
        stream = lines.enter_context(visitor.open(f"/table/{table.id}/live"))
        assert b"event:turn\n" in stream
        framings = ("Content-Length: 100", "bid="), ("Transfer-Encoding: chunked", "4\r\nbid=\r\n")
        yield idle, table, stream, [lines.enter_context(half_sent(visitor.host, *framing)) for framing in framings]


def half_sent(host, framing, body):
    line = socket.create_connection(tuple(host.split(":")), timeout=40)
    line.sendall(f"POST {TABLE} HTTP/1.1\r\nHost: {host}\r\n{framing}\r\n\r\n{body}".encode())
    return line


def asking(lines, web, path, times):
    crowd = [HTTPConnection(Remote(web.url).host, timeout=60) for _ in range(times)]
    for line in crowd:
        lines.callback(line.close)
        line.connect()
    for line in crowd:
        line.request("GET", path)
    return [line.getresponse() for line in crowd]


@pytest.mark.usefixtures("stragglers")
def test_a_thousand_requests_at_once_are_all_answered(served):
    with ExitStack() as lines:
        assert [answer.status for answer in asking(lines, served[0], TABLE, 1000)] == [200] * 1000


def test_one_move_reaches_five_hundred_watchers(served):
    web, site = served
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


def test_heroku_s_settings_neither_log_a_recovery_link_nor_let_a_header_move_the_links(served):
    web, _ = served
    visitor = Remote(web.url)
    visitor.send("/recover/private-words")
    with socket.create_connection(tuple(visitor.host.split(":")), timeout=20) as line, line.makefile("rb") as reply:
        line.sendall(b"GET /elsewhere/rules HTTP/1.0\r\nHost: localhost\r\nSCRIPT_NAME: /elsewhere\r\n\r\n")
        answer = reply.read()
    assert (answer.split()[1], b"/elsewhere/static" in answer) == (b"404", False)
    assert "private-words" not in web.output


def test_while_the_bots_compile_visitors_get_a_page_that_refreshes_itself(store, tmp_path):
    site_at(store.url)
    port = free_port()
    with running(*SERVE, "--port", port, REDIS_URL=store.url, NUMBA_CACHE_DIR=str(tmp_path)) as web:
        visitor = Remote(f"http://127.0.0.1:{port}")
        answer = eventually(lambda: visitor.send("/", Accept_Language="tr"), 60)
        assert (answer.status, 'http-equiv="refresh"' in answer.text) == (503, True)
        assert "Site açılıyor" in answer.text
        assert visitor.send(re.search(r'href="(\S+\.css)"', answer.text)[1]).status == 200
        assert visitor.send("/healthz").text == "Starting\n"
        assert "listening" not in web.output
        everything = web.family()
    eventually(lambda: not any(map(alive, everything)))


def test_the_connections_of_four_web_processes_fit_a_plan_of_forty(store):
    site_at(store.url)
    with running(*SERVE, REDIS_URL=store.url, WEB_CONCURRENCY="4") as web, ExitStack() as lines:
        assert web.url
        watcher = connect(store.url)
        # While nothing is answered, every process opens all that it may.
        watcher.client_pause(500)
        assert {answer.status for answer in asking(lines, web, "/healthz", 300)} == {200}
        assert watcher.info("clients")["connected_clients"] <= 40


def test_a_half_sent_body_is_timed_out_but_not_a_live_stream_or_an_idle_connection(served, stragglers):
    (web, site), (idle, table, stream, halves) = served, stragglers
    for line in halves:
        with line.makefile("rb") as reply:
            answer = reply.read()
        assert answer.startswith(b"HTTP/1.1 408")
        assert b"took too long to arrive" in answer
    move(site, table)
    assert b"event:turn\n" in stream
    idle.request("GET", "/healthz")
    assert idle.getresponse().read() == b"ok\n"
    assert "Traceback" not in web.output
