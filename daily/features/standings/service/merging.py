"""Making one player's daily games and standings another's. Each step can be repeated, after a crash too.

A closed board or a finished table keeps every row. Of two, the second stays under the id that goes.
"""

from datetime import date

from daily.deals.periods import Period, periods_of
from daily.features.days.service import joining
from daily.features.days.service.days import every_date, played_day, stored_days
from daily.features.days.service.games import first_games
from daily.features.days.values import Record
from daily.features.review.service import accuracies
from daily.features.standings.service import finishing, matchpoints
from daily.features.standings.store import leaderboards, results, totals
from daily.site import Site
from daily.storage.together import each


def merge(site: Site, kept: str, gone: str) -> None:
    """Move the games of ``gone`` to ``kept``.

    The originals stay until `forget`, so that a join that crashes can find them again. Neither player is ever without
    a result that they had, since a league's day may be written down at any moment.
    """
    firsts = first_games(site, gone, every_date(site))
    stored_days(site, firsts)
    each(site, lambda on: _merge_date(site, kept, gone, on, firsts[on]), firsts)
    results.drop_summary(site, kept)
    final = finishing.final_through(site)

    def merge_period(period: Period) -> None:
        if period.last <= final:
            totals.hand_over(site, period, gone, kept)
        else:
            earned = matchpoints.final_scorer(site, period.last).earned([kept])[kept]
            totals.correct(site, period, {kept: period.total(earned), gone: None})

    each(site, merge_period, {period for on in firsts for period in periods_of(on)})


def is_closed(site: Site, on: date) -> bool:
    return site.has_closed(on) or bool(leaderboards.final_dates(site, [on]))


def _merge_date(site: Site, kept: str, gone: str, on: date, theirs: Record) -> None:
    day, closed, their_claim = played_day(site, on), is_closed(site, on), joining.claim(theirs)
    finish = finishing.finish_of(day, theirs) if theirs.counts else None

    def give_place(finish: leaderboards.Finish, in_return: leaderboards.Finish | None = None) -> None:
        results.add_result(site, kept, on, finishing.result_of(theirs, finish), replace=True)
        leaderboards.hand_over(site, on, gone, kept, finish, in_return)

    finishing.settle_if_pending(site, on, gone)
    while True:
        finishing.settle_if_pending(site, on, kept)
        own = first_games(site, kept, [on]).get(on)
        if own and (claim := joining.claim(own)) <= their_claim:
            if (own, claim) != (theirs, their_claim):
                joining.set_aside(site, kept, gone, on, theirs)
            break
        if own:
            joining.set_aside(site, kept, gone, on, own)
            accuracies.drop(site, kept, on)
        if finish and own and own.counts:
            in_return = finishing.finish_of(day, own)
            if not closed:
                leaderboards.withdraw(site, on, kept, in_return, closed=False)
            give_place(finish, in_return)
        joining.take_over(site, kept, on, own, theirs)
    if own == theirs:
        accuracies.copy(site, kept, gone, on)
        if finish:
            # Not sooner, since an unfinished game of their own could have ended meanwhile, and stood.
            give_place(finish)
            finishing.settle(site, day, kept, theirs)
    if finish and not closed:
        leaderboards.withdraw(site, on, gone, finish, closed=False)
