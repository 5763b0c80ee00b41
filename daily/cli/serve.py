"""``daily serve``: Redis if need be, then gunicorn, until Ctrl-C."""

import os
import socket
import subprocess
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path

import click

from daily import logs
from daily.cli._children import child, stop_on_signals
from daily.cli._site import data_dir_option, reach_redis
from daily.cli._worker import Worker
from daily.errors import SetupError
from daily.features.days.service import agenda
from daily.settings import MAX_WORKERS, Settings
from daily.site import Site

_BACKLOG = 2048


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port; 0 picks a free one.  [default: PORT, or 8000]")
@data_dir_option
@click.option("--workers", type=click.IntRange(1, MAX_WORKERS), help="Web processes.  [default: WEB_CONCURRENCY, or 2]")
def command(host: str, port: int | None, data_dir: Path, workers: int | None) -> None:
    """Serve the whole site."""
    settings = Settings.from_environment()
    logs.start()
    stop_on_signals()
    with suppress(KeyboardInterrupt), ExitStack() as running:
        listener = running.enter_context(_bind(host, settings.port if port is None else port))
        redis_url, private = running.enter_context(reach_redis(settings, data_dir))
        environment = {**os.environ, "REDIS_URL": redis_url}
        # A store that cannot be used is reported here, in one line, rather than by each worker.
        site = Site.open(redis_url, settings)
        unchosen = agenda.today_if_unchosen(site)
        processes = str(workers or settings.workers)
        web = running.enter_context(
            child(
                "gunicorn",
                *("--config", "python:daily.gunicorn_config", "--bind", f"fd://{listener.fileno()}"),
                *("--workers", processes),
                environment=environment | {"WEB_CONCURRENCY": processes, "DAILY_LISTENER": str(listener.fileno())},
                pass_fds=[listener.fileno()],
            )
        )
        if unchosen:
            # Meanwhile gunicorn compiles or loads its own kernels.
            _prepare(unchosen, environment)
        _wait_until_answering(listener, web)
        if private:
            click.echo(f"Games are kept in {private.folder.parent}")
        click.echo(f"Daily Spades is listening on http://{f'[{host}]' if ':' in host else host}:{_port(listener)}")
        worker = running.enter_context(Worker(site, environment))
        while web.poll() is None:
            if settings.worker:
                worker.attend()
            time.sleep(0.5)
            if private:
                private.keep_running()
        if web.returncode:
            raise SetupError(f"gunicorn stopped with status {web.returncode}.")


def _prepare(today: date, environment: Mapping[str, str]) -> None:
    """In a child, so that this process, which lives as long as the site, never holds the compiled bots."""
    click.echo("Choosing today's deal. The first start also compiles the bots.", err=True)
    arguments = "prepare", "--date", today.isoformat(), "--seconds", "0"
    with child("daily", *arguments, environment=environment, stdout=subprocess.DEVNULL) as preparing:
        if preparing.wait():
            raise SetupError("Today's deal could not be chosen; the reason is above.")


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
