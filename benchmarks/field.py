"""How far the chosen deals spread a simulated field: ``python -m benchmarks.field [--days 60] [--unchosen]``.

The fields here are drawn apart from the one that chose the deal, and play against the real daily bots.
"""

import random
import statistics
import time
from collections import Counter

import click
import numpy as np

from daily.bots import warm_up
from daily.puzzle import calendar
from daily.puzzle.curation import choose_day
from daily.puzzle.day import draw_day
from daily.puzzle.kernels.playing import SCORE
from daily.puzzle.lines import par_game
from daily.puzzle.simulation import Table, draw_field

PLAYERS = 100
OTHER_PLAYERS = 30
OTHER_SLIPS = (5, 40, 100)


def matchpoints(scores, field):
    """The mean percent of the field that these scores beat, a tie counting half."""
    return 50 + 50 * float(np.sign(np.array(scores)[:, None] - field).mean())


@click.command()
@click.option("--days", default=60, show_default=True)
@click.option("--seed", default="benchmark", show_default=True)
@click.option("--unchosen", is_flag=True, help="Take each date's first candidate, for comparison.")
def main(days, seed, unchosen):
    warm_up()
    rows, kinds = [], Counter()
    for on in map(calendar.date_of, range(1, days + 1)):
        began = time.process_time()
        day = draw_day(seed, on) if unchosen else choose_day(seed, on)
        seconds = time.process_time() - began
        table, below = Table(day), random.Random(f"{seed} {on}").randrange
        field = table.games(draw_field(below, PLAYERS))[:, SCORE]
        counts = Counter(field.tolist())
        row = {"CPU seconds": seconds, "commonest %": max(counts.values()), "distinct scores": len(counts)}
        row["par beats %"] = matchpoints([par_game(day).margin()], field)
        for slips in OTHER_SLIPS:
            others = table.games(draw_field(below, OTHER_PLAYERS, slips))[:, SCORE]
            row[f"{slips}% random beats %"] = matchpoints(others, field)
        rows.append(row)
        kinds[day.kind] += 1
        print(on, f"{day.kind!s:10}", *(f"{value:6.1f}" for value in row.values()), flush=True)

    print(f"\n{'':22}{'least':>8}{'median':>8}{'mean':>8}{'most':>8}")
    for name in rows[0]:
        values = [row[name] for row in rows]
        figures = min(values), statistics.median(values), statistics.mean(values), max(values)
        print(f"{name:22}" + "".join(f"{figure:8.1f}" for figure in figures))
    ordered = sum(row["5% random beats %"] > row["40% random beats %"] for row in rows)
    print(f"\n5% random outranks 40% random on {ordered} of {days} days. Kinds: {dict(kinds)}")


if __name__ == "__main__":
    main()
