"""Having a missing deal chosen by another process, so that no request computes one and the site needs no worker."""

import os
import subprocess
import sys
import threading
from datetime import date

from daily.features.days.store import awaited
from daily.puzzle import calendar
from daily.site import Site
from daily.storage import leases

JOB = "choosing"
LEASE_SECONDS = 20
"""A living holder renews its lease, so this is how long a killed one delays its job."""

_OPEN_DATES_FIRST = 1e9


def ask_for(site: Site, on: date) -> None:
    """Put the date on the list, and start the site's one chooser unless it is running."""
    now = site.now()
    awaited.add(site.redis, on, now.timestamp() + _OPEN_DATES_FIRST * calendar.is_open(on, now))
    # `daily serve` gives its web processes a REDIS_URL even for the private server.
    if site.settings.redis_url and (lease := leases.claim(site.redis, JOB, LEASE_SECONDS)):
        chooser = subprocess.Popen(
            [sys.executable, "-P", "-m", "daily.features.days.service.chooser_process", lease.holder],
            env={**os.environ, "REDIS_URL": site.settings.redis_url, "DAILY_SEED": site.seed},
            stdin=subprocess.DEVNULL,
        )
        threading.Thread(target=chooser.wait, daemon=True).start()
