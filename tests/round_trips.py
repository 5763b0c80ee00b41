"""Counting what a process sends to Redis and reads from it, at the socket."""

import socket
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from redis.connection import AbstractConnection


@dataclass
class Cost:
    trips: int = 0
    """Waits for an answer. A Cluster's nodes are asked at the same time, which is one."""
    bytes: int = 0


@contextmanager
def round_trips():
    """Gives a list that gains an entry for each command or pipeline sent."""
    sent, send = [], AbstractConnection.send_packed_command

    def counting(connection, command, *args, **options):
        sent.append(command)
        return send(connection, command, *args, **options)

    with patch.object(AbstractConnection, "send_packed_command", counting):
        yield sent


@contextmanager
def cost():
    spent, answered, receive = Cost(), 0, socket.socket.recv_into

    def counting(*arguments):
        nonlocal answered
        spent.bytes += (size := receive(*arguments))
        spent.trips += len(sent) > answered
        answered = len(sent)
        return size

    with round_trips() as sent, patch.object(socket.socket, "recv_into", counting):
        yield spent
