"""How the field did on a date. Only for someone who may study it."""

from dataclasses import dataclass

from daily.features.standings.service.standings import Field
from daily.features.standings.store.boards import BidTally
from daily.features.standings.views import histogram
from daily.puzzle.solution import Solution


@dataclass(frozen=True)
class Distribution:
    chart: histogram.Histogram
    bids: list[BidTally]
    players: int


def distribution_of(
    field: Field, bids: list[BidTally], solution: Solution | None, own_score: int | None
) -> Distribution | None:
    if not field.counts:
        return None
    marked = {} if own_score is None else {"you": own_score}
    if solution:
        marked |= {"par": solution.par, "best" if solution.proven else "found": solution.best}
    return Distribution(histogram.lay_out(field.counts, marked), bids, field.players)
