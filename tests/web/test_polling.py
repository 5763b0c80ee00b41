import select
import socket

import gevent

from daily.web.polling import Poll


def test_a_glance_lets_nothing_else_run_and_a_wait_does():
    near, far = socket.socketpair()
    with near, far:
        poll = Poll()
        poll.register(near, select.POLLIN)
        gevent.spawn(far.send, b"news")
        assert poll.poll(0) == []
        assert poll.poll(5000) == poll.poll(0) == [(near.fileno(), select.POLLIN)]
        poll.unregister(near)
        assert poll.poll(0) == []
