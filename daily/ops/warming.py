"""Loading the bots before anything is forked that answers a person, so that no request or prompt job compiles."""

import time
from collections.abc import Callable

from daily.bots import warm_up
from daily.features.days.service.days import bot_versions_in_use
from daily.jobs import Lane
from daily.jobs.foreman import Foreman
from daily.jobs.forks import fork, stopping
from daily.site import Site

_POLL_SECONDS = 0.1


def load_bots(site: Site, foreman: Foreman, told_to_stop: Callable[[], object] = lambda: False) -> None:
    """Compile them in a fork, then load them from the cache. A process that compiles never frees that memory."""
    versions = bot_versions_in_use(site)

    def load() -> None:
        for version in versions:
            warm_up(version)

    with stopping(fork("daily compiler", load)) as compiler:
        while compiler.exitcode is None:
            if told_to_stop():
                return
            foreman.attend([Lane.URGENT])
            time.sleep(_POLL_SECONDS)
    load()
