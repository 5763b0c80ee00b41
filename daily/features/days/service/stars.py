"""A score's stars. The caller decides who may see them, since they tell something of par."""

from collections.abc import Callable, Collection, Mapping
from datetime import date

from daily.deals.stars import Verdict, verdict
from daily.features.days.service import missing_deals
from daily.features.days.store import solutions
from daily.site import Site

Rater = Callable[[date, int], Verdict | None]


def verdict_of(site: Site, on: date, score: int) -> Verdict | None:
    """None until the date has its reference field, which this asks for."""
    return verdicts_of(site, {on: score}).get(on)


def verdicts_of(site: Site, scores: Mapping[date, int]) -> dict[date, Verdict]:
    """For those dates that have their reference field, in one round trip. The others' are asked for."""
    rate = rater(site, scores)
    return {on: found for on, score in scores.items() if (found := rate(on, score))}


def rater(site: Site, dates: Collection[date]) -> Rater:
    """`verdict_of` for any scores of those dates, which reads nothing more."""
    known = solutions.fields(site, list(dates))
    missing_deals.ask_for_fields(site, set(dates) - known.keys())
    return lambda on, score: verdict(*known[on], score) if on in known else None
