"""``daily worker``: the jobs, without the web."""

import time
from contextlib import suppress
from pathlib import Path

import click

from daily import features
from daily.cli._options import data_dir_option
from daily.jobs.foreman import TICK_SECONDS, Foreman
from daily.jobs.forks import stop_on_signals
from daily.ops import logs
from daily.ops.opening import reach_redis
from daily.ops.warming import load_bots
from daily.settings import Settings
from daily.site import Site


@click.command()
@data_dir_option
@click.option("--once", is_flag=True, help="Stop when nothing is left to do.")
def command(data_dir: Path, once: bool) -> None:
    """Keep the open days and the next week prepared, then fill the archive.

    `daily serve` does this itself unless DAILY_WORKER is off. Both also take the site's other jobs, such as reviews.
    """
    logs.start()
    settings = Settings.from_environment()
    stop_on_signals()
    with (
        suppress(KeyboardInterrupt),
        reach_redis(settings, data_dir) as (redis_url, private),
        Foreman(site := Site.open(redis_url, settings), features.jobs(), once=once) as foreman,
    ):
        load_bots(site, foreman)
        while foreman.attend() or not once:
            time.sleep(TICK_SECONDS)
            if private:
                private.keep_running()
