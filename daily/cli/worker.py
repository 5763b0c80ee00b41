"""``daily worker``: keeps deals prepared, at the lowest priority."""

import os
import time
from contextlib import suppress
from pathlib import Path

import click

from daily.cli._children import child, stop_on_signals
from daily.cli._site import data_dir_option, reach_redis
from daily.services import agenda
from daily.services.site import Site
from daily.settings import Settings
from daily.store.connection import RedisError

_PAUSE_SECONDS = 60


@click.command()
@data_dir_option
@click.option("--once", is_flag=True, help="Stop when nothing is left to do.")
def command(data_dir: Path, once: bool) -> None:
    """Keep the open days and the next week prepared, then fill the archive.

    `daily serve` runs this itself unless DAILY_WORKER is off.
    """
    os.nice(19)
    settings = Settings.from_environment()
    stop_on_signals()
    with suppress(KeyboardInterrupt), reach_redis(settings, data_dir) as (redis_url, private):
        site = Site.open(redis_url, settings)
        if once:
            from daily.services.preparing import do_chores

            return do_chores(site)
        while True:
            if private:
                private.keep_running()
            if _has_chores(site):
                # In a child, so that the memory of the compiled bots is given back while there is nothing to do.
                with child("daily", "worker", "--once", environment={**os.environ, "REDIS_URL": redis_url}) as working:
                    working.wait()
            time.sleep(_PAUSE_SECONDS)


def _has_chores(site: Site) -> bool:
    try:
        return bool(agenda.chores(site))
    except RedisError as error:
        click.echo(f"The worker waits for Redis: {error}", err=True)
        return False
