"""The chores that any web process takes on, so that the site needs no other process to stay right."""

import logging
import time
from typing import NoReturn

from daily.features.standings.service import finishing
from daily.site import Site
from daily.storage import leases
from daily.storage.connection import RedisError
from daily.storage.failures import explained

INTERVAL_SECONDS = 15

_log = logging.getLogger(__name__)


def keep_house(site: Site) -> NoReturn:
    while True:
        try:
            # The lease only saves work: every chore is safe to run twice at once.
            with leases.holding(site.redis, "housekeeping", 4 * INTERVAL_SECONDS) as lease:
                if lease:
                    finishing.tidy(site)
        except RedisError as error:
            _log.warning("Housekeeping waits for Redis. %s", explained(error))
        except Exception:
            _log.exception("Housekeeping failed")
        time.sleep(INTERVAL_SECONDS)
