"""``daily worker``: keeps deals prepared, at the lowest priority."""

import os
import time
from contextlib import suppress
from pathlib import Path

import click

from daily import logs
from daily.cli._children import stop_on_signals
from daily.cli._site import data_dir_option, reach_redis
from daily.cli._worker import Worker
from daily.settings import Settings
from daily.site import Site


@click.command()
@data_dir_option
@click.option("--once", is_flag=True, help="Stop when nothing is left to do.")
def command(data_dir: Path, once: bool) -> None:
    """Keep the open days and the next week prepared, then fill the archive.

    `daily serve` does this itself unless DAILY_WORKER is off.
    """
    os.nice(19)
    # Linux then counts its core as free, which halves the slowest turns' wait. Other systems have no such class.
    with suppress(AttributeError, OSError):
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    logs.start()
    settings = Settings.from_environment()
    # With no child or private Redis to stop, it is best simply killed: Numba's compiler can swallow an exception.
    if not (once and settings.redis_url):
        stop_on_signals()
    with suppress(KeyboardInterrupt), reach_redis(settings, data_dir) as (redis_url, private):
        site = Site.open(redis_url, settings)
        if once:
            from daily.features.days.service.preparing import do_chores

            return do_chores(site)
        with Worker(site, {**os.environ, "REDIS_URL": redis_url}) as worker:
            while True:
                worker.attend()
                time.sleep(1)
                if private:
                    private.keep_running()
