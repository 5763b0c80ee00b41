"""A player's places on the boards, and their results."""

from collections.abc import Iterator
from datetime import date

from daily.deals.periods import Period, periods_of
from daily.features.days.service.days import every_date, played_day, stored_days
from daily.features.days.service.games import first_games
from daily.features.days.service.joining import counted_before
from daily.features.days.values import Record
from daily.features.standings.service import finishing, merging
from daily.features.standings.store import leaderboards, results, totals
from daily.site import Site
from daily.storage import devices
from daily.storage.replies import names_like
from daily.storage.together import each
from daily.tokens import nameless_id


def forget(site: Site, player: str) -> None:
    if ids := devices.ids_of(site, player):
        _give_up_rows(site, player, ids)
    results.forget(site, player)


def merge(site: Site, kept: str, gone: str) -> None:
    merging.merge(site, kept, gone)


def unpacked(site: Site) -> Iterator[str]:
    return names_like(site.redis, results.former_key("*"))


def pack(site: Site, player: str) -> None:
    results.move_in(site, player)


def _give_up_rows(site: Site, player: str, ids: list[str]) -> None:
    """Make the player's rows on closed leaderboards anonymous. Removing them would change others' ranks."""
    firsts = first_games(site, player, every_date(site))
    counted = [*counted_before(site, player), *((on, record) for on, record in firsts.items() if record.counts)]
    nameless, final = {known_as: nameless_id(site, known_as) for known_as in ids}, finishing.final_through(site)

    def leave_date(on: date, record: Record) -> None:
        if merging.is_closed(site, on):
            finish = finishing.finish_of(played_day(site, on), record)
            for known_as in ids:
                leaderboards.hand_over(site, on, known_as, nameless[known_as], finish)
        if record is firsts.get(on):
            finishing.unsettle(site, on, player, record)

    def leave_period(period: Period) -> None:
        for known_as in ids:
            if period.last <= final:
                totals.hand_over(site, period, known_as, nameless[known_as])
            totals.correct(site, period, {known_as: None})

    stored_days(site, {on for on, _ in counted})
    each(site, lambda game: leave_date(*game), counted)
    each(site, leave_period, {period for on, _ in counted for period in periods_of(on)})
