"""Whether puzzles keep their answers, rank players and stay cheap: ``python -m benchmarks.puzzles [PART]...``."""

import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from datetime import timedelta

import click

from benchmarks import servers
from daily.app import create_app
from daily.bots import Level, choose, warm_up
from daily.deals import calendar
from daily.deals.periods import Period
from daily.features.puzzles.mode import open_first_try
from daily.features.puzzles.service import solving, stock
from daily.features.puzzles.store import catalogue as stock_store
from daily.features.puzzles.store import day_totals, solvers
from daily.features.puzzles.values import Totals
from daily.features.standings.store import results
from daily.features.standings.values import Result
from daily.settings import Settings
from daily.site import Site
from daily.table.game import take_turn
from daily.trainer.answers import rechecked
from daily.trainer.puzzle import Heading, Puzzle
from daily.trainer.rating import Rating
from daily.trainer.themes import Theme

ATTEMPTS = 300
REPEATS = 500
LARGE_STOCK = 100_000


def milliseconds(action: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - began)

    return statistics.median(once() for _ in range(REPEATS))


def answers(sample: int) -> None:
    """A puzzle keeps its answer if, at each of its turns, exactly the same moves are right."""
    changed = Counter[str]()
    for stored in random.Random(0).sample(list(stock.starting_set().stored.values()), sample):
        puzzle = Puzzle.from_bytes(stored)
        turns = zip(puzzle.turns, puzzle.right, strict=True)
        changed[puzzle.theme] += any(rechecked(deal.view(), puzzle.goal) != set(right) for (deal, _), right in turns)
    print(f"{sample - changed.total()} of {sample} keep their answer. Changed:", dict(+changed))


def ratings(_sample: int) -> None:
    """Each bot has a fresh site to itself."""
    for level in (Level.EASY, Level.MEDIUM, Level.HARD):
        with servers.store() as (_, site, _):
            for _ in range(ATTEMPTS):
                puzzle = stock.puzzle_named(site, solving.next_puzzle(site, level))
                while not (attempt := solving.first_attempt(site, level, puzzle).attempt).over:
                    take_turn(
                        open_first_try(site, level, puzzle), len(attempt.moves), choose(level, attempt.deal.view())
                    )
            solver = solvers.load(site, level)
            print(f"{level}: {solver.rating.value:.0f} after solving {solver.score.right} of {solver.score.tried}")


def choosing(_sample: int) -> None:
    """Choosing reads only the index, so the puzzles that are added are only in that."""
    luck = random.Random(0)
    with servers.store() as (_, site, _):
        stock.keep_indexed(site)
        for more in (0, LARGE_STOCK - stock.size(site)):
            added = (Heading(f"{n:010}", luck.choice(list(Theme)), luck.randint(600, 2400)) for n in range(more))
            stock_store.index(site, "", added)
            took = milliseconds(lambda: solving.choose(site, "player", Rating(luck.randint(900, 2100)), None))
            print(f"Choosing among {stock.size(site) + more:,}: {took:.2f} ms")


def record(_sample: int) -> None:
    with servers.store() as (url, _, _):
        today = calendar.date_of(1001)
        site = Site.open(url, Settings(seed="benchmark", rate_limits=False), lambda: calendar.midnight(today))
        for days in (10, 30, 1000):
            client = create_app(site).test_client()
            client.get("/me")
            player = client.get_cookie("player").value.split(".")[0]
            for on in (today - timedelta(back) for back in range(days, 0, -1)):
                results.add_result(site, player, on, Result(10, False, 3, True))
                dated, weeks = ((on, 80),), {Period.around("week", on).first: (1, 80)}
                day_totals.add(site, player, on, Totals(days=1, games=1, first=dated, latest=dated, weeks=weeks))
            print(f"The record of {days:,} days: {milliseconds(lambda client=client: client.get('/me')):.1f} ms")


PARTS = {part.__name__: part for part in (ratings, choosing, record, answers)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--sample", default=len(stock.starting_set().stored), help="Puzzles to recheck.  [default: all]")
def main(parts: tuple[str, ...], sample: int) -> None:
    warm_up()
    for name in parts or PARTS:
        PARTS[name](sample)


if __name__ == "__main__":
    main()
