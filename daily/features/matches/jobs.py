"""Finding what a crash left undone after a match's moves."""

from datetime import timedelta

from daily.features.matches.service import finished_deals
from daily.features.matches.service.records import count_outcome
from daily.features.matches.store.matches import MATCHES
from daily.jobs import Lane, job, now_and_then
from daily.site import Site


@job("find-owed-deals", Lane.LATER, every=timedelta(minutes=1))
def find_owed(site: Site) -> None:
    """Count the finished matches and deals that were missed because a request or a job died."""
    now_and_then(site, "owed-deals", lambda: _find_owed(site))


def _find_owed(site: Site) -> None:
    for record in MATCHES.every(site):
        count_outcome(site, record, *record.people.values())
        finished_deals.ask_for_owed(site, record)
