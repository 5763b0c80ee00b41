"""How long a review takes, and whether its mistakes are real: ``python benchmarks/review.py [GAMES]``."""

import random
import statistics
import sys
import time
from itertools import pairwise

from daily.coach.outcomes import Fact, outcomes
from daily.coach.pricing import Review, review_deal

from daily import bots
from daily.bots import Level, choose
from daily.spades import Deal, Seat, shuffled_hands

SLIPS = 0.15
SECOND_LOOK = 4000


def played(number: int) -> Deal:
    """South plays by the rules of thumb, but bids within one of them and plays some cards at random."""
    luck = random.Random(number)
    deal = Deal.start(shuffled_hands(luck.randrange), number % 4)
    while not deal.over:
        view = deal.view()
        move = choose(Level.MEDIUM if view.seat is Seat.SOUTH else Level.DAILY, view)
        if view.seat is Seat.SOUTH and isinstance(move, int):
            move = move and min(13, max(1, move + luck.randint(-1, 1)))
        elif view.seat is Seat.SOUTH and luck.random() < SLIPS:
            move = luck.choice(view.legal)
        deal = deal.after(move)
    return deal


def timed(deal: Deal) -> tuple[Review, float, float]:
    """The review, its milliseconds of CPU, and the longest stretch of them without a pause."""
    marks = [time.thread_time()]
    found = review_deal(deal, Seat.SOUTH, lambda: marks.append(time.thread_time()))
    return found, 1000 * (marks[-1] - marks[0]), 1000 * max(end - start for start, end in pairwise(marks))


def real_margin(deal: Deal) -> int:
    while not deal.over:
        deal = deal.after(choose(Level.DAILY, deal.view()))
    return deal.margin()


def main(games: int) -> None:
    bots.warm_up()
    totals, stretches, costs, second_looks, real_gains = [], [], [], [], []
    for deal in map(played, range(games)):
        found, total, stretch = timed(deal)
        totals.append(total)
        stretches.append(stretch)
        turns = [number for number, (view, _) in enumerate(deal.history()) if view.seat is Seat.SOUTH]
        for mistake in found.mistakes:
            assert mistake.better is not None
            before = deal.rewound(turns[mistake.trick])
            again = outcomes(before.view(), [mistake.played, mistake.better], SECOND_LOOK, skip=SECOND_LOOK)
            costs.append(mistake.cost)
            second_looks.append(float((again[mistake.better] - again[mistake.played])[:, Fact.MARGIN].mean()))
            real_gains.append(real_margin(before.after(mistake.better)) - real_margin(before.after(mistake.played)))
    print(f"a review: median {statistics.median(totals):.0f} ms of CPU, slowest {max(totals):.0f} ms")
    print(
        f"longest stretch without a pause: median {statistics.median(stretches):.0f} ms, at most {max(stretches):.0f}"
    )
    print(f"{len(costs)} mistakes in {games} games, priced at {statistics.fmean(costs):.1f} points on average")
    reversals = sum(gain <= 0 for gain in second_looks)
    print(f"on {SECOND_LOOK} other sampled deals: {statistics.fmean(second_looks):.1f}, and {reversals} were no gain")
    error = statistics.stdev(real_gains) / len(real_gains) ** 0.5
    print(f"on the real cards, played on by daily bots: {statistics.fmean(real_gains):.1f} ± {error:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
