"""What ``daily serve`` starts, given its socket: the one process that loads the app and the compiled bots.

gunicorn and the runners of jobs are its forks, so they all share that memory. It stays as their foreman.
"""

from daily.ops.serving import gunicorn_config  # isort: skip (first, since it patches the standard library for gevent)

import gc
import signal
import socket
import sys
import time

import numba
from gunicorn.app import wsgiapp

from daily import features
from daily.bots.registry import DAILY_VERSION, bot_version
from daily.features.days.service import agenda, missing_deals
from daily.jobs import Lane
from daily.jobs.foreman import TICK_SECONDS, Foreman
from daily.jobs.forks import STOPS, fork, stopping
from daily.ops.serving.starting import starting_page
from daily.ops.serving.wsgi import app, site
from daily.ops.warming import load_bots

_stops: list[int] = []


def launch(listener: int) -> int:
    """Serve until told to stop. Returns gunicorn's exit status if it stops first, and otherwise 0."""
    # Importing the bots and Numba's first use each take memory. Done here, that too is shared.
    bot_version(DAILY_VERSION)
    numba.njit(lambda nothing: nothing)(0)
    _share_memory()
    with Foreman(site, features.jobs()) as foreman:
        with starting_page(app, listener):
            if today := agenda.today_if_unchosen(site):
                missing_deals.choose_open_date.ask(site, today)
            load_bots(site, foreman, lambda: _stops)
        if _stops:
            return 0
        for name in app.jinja_env.list_templates():
            app.jinja_env.get_template(name)
        _share_memory()
        with stopping(fork("daily web", lambda: _serve(listener))) as web:
            socket.close(listener)
            while web.exitcode is None and not _stops:
                foreman.attend([lane for lane in Lane if site.settings.worker or lane is not Lane.SPARE])
                time.sleep(TICK_SECONDS)
            return web.exitcode or 0


def _share_memory() -> None:
    # Hide what is loaded from the garbage collector. Otherwise each fork would scan it, pausing and copying its pages.
    gc.collect()
    gc.freeze()
    # Requests in flight hold more than the usual 700 new objects, which would each be scanned for nothing.
    gc.set_threshold(20_000)


def _serve(listener: int) -> None:
    options = f"--config python:{gunicorn_config.__name__} --bind fd://{listener} --workers {site.settings.workers}"
    sys.argv = ["gunicorn", *options.split()]
    wsgiapp.run()


if __name__ == "__main__":
    # Noted rather than raised: gevent's loop would print the exception, and Numba's compiler can swallow it.
    for _stop in STOPS:
        signal.signal(_stop, lambda number, _frame: _stops.append(number))
    sys.exit(launch(int(sys.argv[1])))
