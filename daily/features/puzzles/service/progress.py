"""What the totals say about a player, and only where there are enough games to tell."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Literal

from daily.deals.periods import Period
from daily.features.puzzles.service import counting, mistakes
from daily.features.puzzles.store import progress, solvers
from daily.features.puzzles.values import ENDS, WEEKS, Bids, Queue, Solver, Totals
from daily.features.review.service.accuracies import judged_days
from daily.features.standings.service.statistics import days_played
from daily.site import Site
from daily.storage.connection import if_there_is_room
from daily.storage.together import together
from daily.trainer.themes import Score, Theme, added

LEAST_BIDS = 10
LEAST_IN_A_THEME = 6


@dataclass(frozen=True, kw_only=True)
class Progress:
    games: int
    accuracy: int | None
    """The average accuracy of the latest games."""
    at_first: int | None
    """The average accuracy of the first games. None while any of them is still among the latest."""
    weeks: list[tuple[date, int | None]]
    """Each week's Monday and accuracy, from the oldest week that is kept to the present one."""
    bids: Bids
    strongest: tuple[Theme, Score] | None
    weakest: tuple[Theme, Score] | None
    solver: Solver
    queue: Queue
    behind: bool
    """Whether some finished games are still being weighed."""

    @property
    def bidding(self) -> Literal["low", "even", "high"] | None:
        low, right, high = self.bids
        if low + right + high < LEAST_BIDS:
            return None
        # More than chance would give, by one and a half standard errors.
        leaning = abs(high - low) >= max(3, 1.5 * (low + high) ** 0.5)
        return "even" if not leaning else "high" if high > low else "low"


def progress_of(site: Site, player: str) -> Progress:
    with together(site) as start:
        read, solver = start(progress.load, site, player), start(solvers.load, site, player)
        counts = start(days_played, site, player), start(judged_days, site, player)
        queue = start(mistakes.queue_of, site, player)
    totals = read.value
    if behind := totals.days < max(count.value for count in counts):
        with if_there_is_room():
            counting.catch_up.ask(site, player, None)
    themes = [row for row in added(totals.themes, solver.value.themes).items() if row[1].tried >= LEAST_IN_A_THEME]
    themes.sort(key=lambda row: row[1].right / row[1].tried)
    differ = len({score.right / score.tried for _, score in themes}) > 1
    return Progress(
        games=totals.games,
        accuracy=round(fmean(value for _, value in totals.latest)) if totals.games else None,
        at_first=round(fmean(value for _, value in totals.first)) if totals.games >= 2 * ENDS else None,
        weeks=_weeks(totals, site.now().date()),
        bids=totals.bids,
        strongest=themes[-1] if differ else None,
        weakest=themes[0] if differ else None,
        solver=solver.value,
        queue=queue.value,
        behind=behind,
    )


def _weeks(totals: Totals, today: date) -> list[tuple[date, int | None]]:
    last = max([Period.around("week", today).first, *totals.weeks])
    mondays = [last - timedelta(weeks=back) for back in reversed(range(WEEKS))]
    means = {monday: round(total / games) for monday, (games, total) in totals.weeks.items() if monday in mondays}
    return [(monday, means.get(monday)) for monday in mondays if means and monday >= min(means)]
