"""The bots' time per move, their start-up time and their share of generic reasons: ``python benchmarks/bots.py``."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

from daily.bots import Level, choose, explain, warm_up
from daily.bots.arena.contest import seeded_hands
from daily.spades import Deal, Move, View

DEALS = 200


def decisions() -> list[tuple[View, Move]]:
    """Hard's unforced moves in self-play, half of the deals alone and half in a match."""
    steps = []
    for number in range(DEALS):
        deal = Deal.start(seeded_hands(0, number), number % 4, target=500 if number % 2 else None)
        while not deal.over:
            view = deal.view()
            deal = deal.after(move := choose(Level.HARD, view))
            if len(view.legal) > 1:
                steps.append((view, move))
    return steps


def milliseconds(level: Level, view: View) -> float:
    started = time.thread_time()
    choose(level, view)
    return 1000 * (time.thread_time() - started)


def start_up_seconds(cache: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-c", "import daily.bots; daily.bots.warm_up()"]
    subprocess.run(command, env={**os.environ, "NUMBA_CACHE_DIR": cache}, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(f"first start: {start_up_seconds(cache):.1f} s of CPU; later starts: {start_up_seconds(cache):.1f} s")
    warm_up()
    steps = decisions()
    for level in Level:
        times = [milliseconds(level, view) for view, _ in steps]
        slow = statistics.quantiles(times, n=100)[-1]
        print(
            f"{level:6} mean {statistics.fmean(times):.2f} ms of CPU per unforced move, 99th percentile {slow:.2f} ms"
        )
    generic = sum(explain(view, move).kind == "best_on_balance" for view, move in steps)
    print(f"generic reasons: {generic} of Hard's {len(steps)} unforced moves")


if __name__ == "__main__":
    main()
