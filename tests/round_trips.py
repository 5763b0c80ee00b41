"""Counting what a process sends to Redis, at the socket."""

from contextlib import contextmanager
from unittest.mock import patch

from redis.connection import AbstractConnection


@contextmanager
def round_trips():
    """Gives a list that gains an entry for each command or pipeline sent."""
    sent, send = [], AbstractConnection.send_packed_command

    def counting(connection, command, *args, **options):
        sent.append(command)
        return send(connection, command, *args, **options)

    with patch.object(AbstractConnection, "send_packed_command", counting):
        yield sent
