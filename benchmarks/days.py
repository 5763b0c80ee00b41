"""How far the chosen deals spread a simulated field, and how long their proofs take: ``python -m benchmarks.days``.

The fields here are drawn apart from the one that chose the deal, and play against the real daily bots.
"""

import random
import statistics
import time
from collections import Counter

import click
import numpy as np

from daily.bots.endings import MARGIN
from daily.bots.field import draw_field
from daily.puzzle import calendar
from daily.puzzle.curation import Budget, Round, choose_day
from daily.puzzle.day import draw_day
from daily.puzzle.lines import par_game
from daily.puzzle.prover import Proof, warm_up
from daily.puzzle.simulation import Simulation

PLAYERS = 100
OTHER_PLAYERS = 30
OTHER_SLIPS = (5, 40, 100)
PROOF_SECONDS = 600


def matchpoints(scores, field):
    """The mean percent of the field that these scores beat, a tie counting half."""
    return 50 + 50 * float(np.sign(np.array(scores)[:, None] - field).mean())


def prove(day):
    began = found = time.process_time()
    par = par_game(day).margin()
    proof = Proof(day, par)
    while not proof.done and time.process_time() - began < PROOF_SECONDS:
        if proof.run(100_000):
            found = time.process_time()
    verdict = f"{'proven' if proof.done else 'NOT proven'} in {time.process_time() - began:.1f} s"
    return f"par {par}, best {proof.best} found in {found - began:.1f} s, {verdict}, work {proof.work:,}"


@click.command()
@click.option("--days", default=60, show_default=True)
@click.option("--proofs", default=10, show_default=True, help="Prove this many of the days, from the first on.")
@click.option("--seed", default="benchmark", show_default=True)
@click.option("--unchosen", is_flag=True, help="Take each date's first candidate, for comparison.")
def main(days, proofs, seed, unchosen):
    # Compiling is not timed.
    choose_day(seed, calendar.FIRST_DATE, Budget(cheap=(Round(1, 4),), real=(Round(1, 4),)))
    warm_up()
    rows, kinds = [], Counter()
    for on in map(calendar.date_of, range(1, days + 1)):
        began = time.process_time()
        day = draw_day(seed, on) if unchosen else choose_day(seed, on)
        seconds = time.process_time() - began
        simulation, below = Simulation(day), random.Random(f"{seed} {on}").randrange
        field = simulation.games(draw_field(below, PLAYERS))[:, MARGIN]
        counts = Counter(field.tolist())
        row = {"CPU seconds": seconds, "commonest %": max(counts.values()), "distinct scores": len(counts)}
        row["par beats %"] = matchpoints([par_game(day).margin()], field)
        for slips in OTHER_SLIPS:
            others = simulation.games(draw_field(below, OTHER_PLAYERS, slips))[:, MARGIN]
            row[f"{slips}% random beats %"] = matchpoints(others, field)
        rows.append(row)
        kinds[day.kind] += 1
        print(on, f"{day.kind!s:10}", *(f"{value:6.1f}" for value in row.values()), flush=True)
        if day.number <= proofs:
            print(f"{on} {prove(day)}", flush=True)

    print(f"\n{'':22}{'least':>8}{'median':>8}{'mean':>8}{'most':>8}")
    for name in rows[0]:
        values = [row[name] for row in rows]
        figures = min(values), statistics.median(values), statistics.mean(values), max(values)
        print(f"{name:22}" + "".join(f"{figure:8.1f}" for figure in figures))
    ordered = sum(row["5% random beats %"] > row["40% random beats %"] for row in rows)
    print(f"\n5% random outranks 40% random on {ordered} of {days} days. Kinds: {dict(kinds)}")


if __name__ == "__main__":
    main()
