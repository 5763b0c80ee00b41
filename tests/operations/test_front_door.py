"""What reaches gunicorn from slow clients and from a platform's router."""

import re
import socket
from http.client import HTTPConnection

import pytest

from tests.matches import friends, move
from tests.operations.commands import SERVE, alive, running
from tests.operations.games import site_at
from tests.operations.remote import TABLE, Remote
from tests.operations.servers import RedisServer, eventually, free_port

HEROKU = {"GUNICORN_CMD_ARGS": "--access-logfile -", "FORWARDED_ALLOW_IPS": "*"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("door") / "redis") as store:
        site = site_at(store.url)
        with running(*SERVE, "--workers", 1, REDIS_URL=store.url, **HEROKU) as web:
            yield web, site


def half_sent(host, framing, body):
    line = socket.create_connection(tuple(host.split(":")), timeout=40)
    line.sendall(f"POST {TABLE} HTTP/1.1\r\nHost: {host}\r\n{framing}\r\n\r\n{body}".encode())
    return line


def test_a_half_sent_body_is_timed_out_but_not_a_live_stream_or_an_idle_connection(served):
    web, site = served
    visitor, table = Remote(web.url), friends(site, "ann", "bo", "cy", "di")
    idle = HTTPConnection(visitor.host, timeout=20)
    idle.request("POST", TABLE, "bid=3")
    assert idle.getresponse().read()
    with visitor.open(f"/table/{table.id}/live") as stream:
        assert b"event:turn\n" in stream
        framings = ("Content-Length: 100", "bid="), ("Transfer-Encoding: chunked", "4\r\nbid=\r\n")
        for line in [half_sent(visitor.host, *framing) for framing in framings]:
            with line, line.makefile("rb") as reply:
                answer = reply.read()
            assert answer.startswith(b"HTTP/1.1 408")
            assert b"took too long to arrive" in answer
        move(site, table)
        assert b"event:turn\n" in stream
    idle.request("GET", "/healthz")
    assert idle.getresponse().read() == b"ok\n"
    idle.close()
    assert "Traceback" not in web.output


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
