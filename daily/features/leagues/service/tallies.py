"""A member's days added up, in a size that does not grow with the season."""

from math import fsum
from typing import NamedTuple

from daily.deals.periods import in_points
from daily.features.leagues.values import Play

SPARE_DAYS = 4
"""How many more days a folded tally can take: the three that can be open, and one that has just closed."""


class Tally(NamedTuple):
    matchpoints: tuple[float, ...] = ()
    """Of the days that may or may not be among the best."""
    folded: int = 0
    """How many more days there are, which are sure to be."""
    folded_sum: tuple[float, ...] = ()
    """Their sum and what rounding took off it, so that a total comes out as it would from the days themselves."""
    judged: int = 0
    accuracy_sum: int = 0

    def plus(self, play: Play) -> "Tally":
        earned = () if play.matchpoints is None else (play.matchpoints,)
        judged, accuracy = self.judged + (play.accuracy is not None), self.accuracy_sum + (play.accuracy or 0)
        return Tally(self.matchpoints + earned, self.folded, self.folded_sum, judged, accuracy)

    def total(self, counted_days: int) -> float | None:
        best = sorted(self.matchpoints, reverse=True)[: counted_days - self.folded]
        return in_points([*self.folded_sum, *best]) if best or self.folded else None

    @property
    def accuracy(self) -> int | None:
        return round(self.accuracy_sum / self.judged) if self.judged else None

    def fold(self, counted_days: int) -> "Tally":
        """Keep apart only those of the best days that `SPARE_DAYS` more could push out."""
        best = sorted(self.matchpoints, reverse=True)[:counted_days]
        sure = best[: max(0, counted_days - SPARE_DAYS)]
        exact = fsum(sure), fsum([*sure, -fsum(sure)])
        return self._replace(matchpoints=tuple(best[len(sure) :]), folded=len(sure), folded_sum=exact)
