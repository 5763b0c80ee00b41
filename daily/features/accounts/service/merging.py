"""Making two records one. It is noted before it is begun, and every step can be repeated, so a job can complete it."""

from datetime import timedelta

from daily import features
from daily.features.accounts import store
from daily.features.games.service import doubt_cookies
from daily.jobs import Lane, job
from daily.refusals import N_, Conflict
from daily.site import Site
from daily.storage import devices
from daily.storage.deleted import is_deleted

_LEFT_FOR = timedelta(seconds=30)
"""After this long, whoever began a merge is taken to have crashed."""


def merge(site: Site, kept: str, gone: str) -> None:
    if not store.begin_merge(site.redis, kept, gone, site.now()):
        raise Conflict(N_("One of these records is being joined to another just now. Try again in a minute."))
    _complete(site, kept, gone)


@job("complete-merges", Lane.UPKEEP, every=timedelta(seconds=15))
def complete_merges(site: Site) -> None:
    for kept, gone, began in store.merges(site.redis):
        if abs(site.now() - began) > _LEFT_FOR:
            _complete(site, kept, gone)


def complete_any_of(site: Site, player: str) -> None:
    for kept, gone, _began in store.merges(site.redis):
        if player in (kept, gone):
            _complete(site, kept, gone)


def _complete(site: Site, kept: str, gone: str) -> None:
    # Either may have joined another, or been deleted, between the confirmation and the note.
    stands = devices.now_known_as(site.redis, kept) == kept and devices.now_known_as(site.redis, gone) in (gone, kept)
    if stands and not is_deleted(site.redis, kept):
        doubt_cookies(site, gone)
        devices.join(site.redis, kept, gone)
        parts = list(features.parts("personal_data"))
        for part in parts:
            part.merge(site, kept, gone)
        for part in reversed(parts):
            part.forget(site, gone)
    store.end_merge(site.redis, gone)
