"""Starting the launcher, and watching it and the private Redis until one must stop."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path

import click

from daily.errors import SetupError
from daily.features.days.service import agenda
from daily.jobs import Lane
from daily.ops.backups.schedule import DailyBackups
from daily.ops.opening import reach_redis
from daily.ops.serving.children import child
from daily.ops.status import notes
from daily.settings import Settings
from daily.site import Site
from daily.storage import queue
from daily.storage.connection import RedisError

_BACKLOG = 2048
_NOTE_SECONDS = 3600


def serve(settings: Settings, host: str, port: int, data_dir: Path, workers: int) -> None:
    with ExitStack() as running:
        listener = running.enter_context(_bind(host, port))
        redis_url, private = running.enter_context(reach_redis(settings, data_dir))
        environment = {**os.environ, "REDIS_URL": redis_url, "WEB_CONCURRENCY": str(workers)}
        # A store that cannot be used is reported here, in one line, rather than by each worker.
        site = Site.open(redis_url, settings)
        unchosen = agenda.today_if_unchosen(site)
        # In a child, so that this process, which keeps Redis running, is not gevent's and never holds the bots.
        fd = listener.fileno()
        launcher = child("daily.ops.serving.launcher", str(fd), environment=environment, pass_fds=[fd])
        web = running.enter_context(launcher)
        if unchosen:
            click.echo("Choosing today's deal. The first start also compiles the bots.", err=True)
        _wait_until_answering(listener, web)
        if unchosen:
            _wait_until_chosen(site, unchosen, web)
        if private:
            click.echo(f"Games are kept in {private.folder.parent}")
        click.echo(f"Daily Spades is listening on http://{f'[{host}]' if ':' in host else host}:{_port(listener)}")
        backups = running.enter_context(DailyBackups(site, data_dir))
        next_note = 0.0
        while web.poll() is None:
            if time.monotonic() >= next_note:
                with suppress(RedisError):
                    notes.note_size(site)
                    next_note = time.monotonic() + _NOTE_SECONDS
            time.sleep(0.5)
            if private:
                private.keep_running()
                backups.attend()
        if web.returncode:
            raise SetupError(f"gunicorn stopped with status {web.returncode}.")


def _wait_until_chosen(site: Site, today: date, web: subprocess.Popen[bytes]) -> None:
    while True:
        figures = queue.figures(site, Lane.URGENT.label)
        if agenda.has_par(site, today):
            return
        if web.poll() is not None or not (figures.waiting or figures.begun):
            raise SetupError("Today's deal could not be chosen; the reason is above.")
        time.sleep(0.1)


def _bind(host: str, port: int) -> socket.socket:
    """Claim the port before anything slow is done. Early visitors wait in its queue until gunicorn is ready."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except (OSError, TypeError) as error:
        listener.close()
        reason = getattr(error, "strerror", "That is not a host name")
        raise SetupError(f"Cannot listen on {host}, port {port}: {reason}. Choose another --host or --port.") from None
    return listener


def _port(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def _wait_until_answering(listener: socket.socket, web: subprocess.Popen[bytes]) -> None:
    host = listener.getsockname()[0]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), _port(listener)
    while web.poll() is None:
        with suppress(OSError), socket.create_connection(address, timeout=5) as probe:
            probe.sendall(b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
            with probe.makefile("rb") as reply:
                if (answer := reply.read()) and not answer.endswith(b"Starting\n"):
                    return
        time.sleep(0.25)
    raise SetupError("gunicorn did not start; its reason is above.")
