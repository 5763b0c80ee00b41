"""Loading the bots before anything is forked that answers a person, so that no request or prompt job compiles."""

import time
from collections.abc import Callable

from daily.bots.levels import families
from daily.features.days.service.days import bot_versions_in_use
from daily.jobs import Lane
from daily.jobs.foreman import Foreman
from daily.jobs.forks import fork, stopping
from daily.site import Site

_POLL_SECONDS = 0.1


def load_bots(site: Site, foreman: Foreman, told_to_stop: Callable[[], object] = lambda: False) -> None:
    """Compile each family in a fork, then load it from the cache. A process that compiles never frees that memory."""
    loads = [load for version in bot_versions_in_use(site) for load in families(version)]
    for load in loads:
        with stopping(fork("daily compiler", load)) as compiler:
            while compiler.exitcode is None:
                if told_to_stop():
                    return
                # Choosing a deal needs the first family, and would compile it too.
                foreman.attend([] if load is loads[0] else [Lane.URGENT])
                time.sleep(_POLL_SECONDS)
        load()
