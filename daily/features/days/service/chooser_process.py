"""The process that `choosers.ask_for` starts, given the holder of the lease that was claimed for it."""

import os
import sys

from daily.errors import SetupError
from daily.features.days.service import choosers, preparing
from daily.settings import Settings
from daily.site import Site
from daily.storage.connection import RedisError
from daily.storage.leases import Lease

if __name__ == "__main__":
    # Below the web processes, but well above the worker: somebody is waiting.
    os.nice(2)
    try:
        site = Site.open(os.environ["REDIS_URL"], Settings.from_environment())
        with preparing.renewing(Lease(site.redis, choosers.JOB, sys.argv[1])):
            preparing.choose_awaited(site)
    except (RedisError, SetupError) as error:
        sys.exit(f"Choosing a deal stopped: {error}")
