"""Packing what no longer changes, and what earlier formats stored. Every step can be repeated, or left undone."""

import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice

from daily import features
from daily.deals import calendar
from daily.deals.periods import dates_between
from daily.features.accounts.store import under_way
from daily.features.days.service import closing
from daily.features.standings.service import finishing
from daily.jobs import Lane, job, now_and_then
from daily.site import Site
from daily.storage import site as site_store
from daily.storage.together import each

SECONDS_A_ROUND = 20
"""Other jobs share the lane."""
_PLAYERS_A_STEP = 20

Step = Callable[[], object]


@job("pack", Lane.LATER, every=timedelta(minutes=1))
def pack(site: Site) -> None:
    dates_done = _take(site, finishing.packing_steps(site))
    if dates_done and not site_store.records_are_packed(site.redis) and _take(site, _record_steps(site)):
        site_store.note_records_packed(site.redis)


@job("pack-archive-games", Lane.LATER, every=timedelta(minutes=1))
def pack_archive_games(site: Site) -> None:
    """Those that were played after their date was packed."""
    dates = dates_between(calendar.FIRST_DATE, finishing.final_through(site))
    steps = (step for on in dates for step in closing.packing_steps(site, on))
    now_and_then(site, "pack-archive-games", lambda: _take(site, steps), share=0.1)


def _record_steps(site: Site) -> Iterator[Step]:
    for unpacked, pack_one in zip(features.personal_data("unpacked"), features.personal_data("pack"), strict=True):
        players = unpacked(site)
        while batch := set(islice(players, _PLAYERS_A_STEP)):
            yield partial(each, site, partial(pack_one, site), batch)


def _take(site: Site, steps: Iterable[Step]) -> bool:
    """False if some are left for the next round: time is up, a backup is being taken, or another machine is at it."""
    if not site_store.may_be_packed(site.redis):
        return False
    began = time.monotonic()
    for step in steps:
        with under_way.turn_to_pack(site) as may_pack:
            if not may_pack or time.monotonic() - began > SECONDS_A_ROUND:
                return False
            step()
    return True
