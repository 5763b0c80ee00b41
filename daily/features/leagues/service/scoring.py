"""A league's matchpoints: the site's, or those won from the other members."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from daily.features.leagues.store import League, WeekRows
from daily.features.standings.service.matchpoints import Scorer
from daily.features.standings.store import results as result_store
from daily.puzzle import calendar
from daily.puzzle.periods import Period
from daily.puzzle.ranking import Field
from daily.puzzle.seasons import Season, plan_on
from daily.site import Site


def members_by(league: League, on: date) -> list[str]:
    """Those who had joined when that date closed, in the order joined."""
    end = calendar.closes_at(on)
    return sorted((member for member, joined in league.members.items() if joined < end), key=league.members.__getitem__)


def totals(site: Site, league: League, period: Period | Season, dates: Sequence[date]) -> WeekRows:
    """Of those dates in the period, best first. Nobody's joining rescores a day that has closed."""
    members = members_by(league, period.last)
    among = [on for on in dates if plan_on(league.plans, on).among_members]
    earned = Scorer(site, [on for on in dates if on not in among]).earned(members)
    results = result_store.results_on(site.redis, members, among)
    for on in among:
        played = ((member, results[member].get(on)) for member in members_by(league, on))
        scores = {member: result.score for member, result in played if result and not result.assisted}
        field = Field(Counter(scores.values()))
        matchpoints = {score: field.matchpoints(score) for score in field.counts}
        for member, score in scores.items():
            earned[member][on] = matchpoints[score]
    rows: WeekRows = [(member, total) for member in members if (total := period.total(earned[member])) is not None]
    return sorted(rows, key=lambda row: -row[1])
